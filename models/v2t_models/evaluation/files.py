"""Finding and reading a corpus's files. Messages name files but not their folders."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from v2t_models.errors import InputError
from v2t_models.language.text import some_of


def bad_corpus(detail: str) -> InputError:
    return InputError("bad_corpus", detail)


def files_like(folder: Path, pattern: str) -> list[Path]:
    return sorted(path for path in folder.glob(pattern) if not path.name.startswith("."))


def only_file(folder: Path, pattern: str, role: str) -> Path | None:
    found = files_like(folder, pattern)
    if len(found) > 1:
        raise bad_corpus(
            f"The {role} could be any of {some_of([path.name for path in found])}. Say which to use."
        )
    return found[0] if found else None


def files_by_stem(folder: Path) -> dict[str, list[Path]]:
    """The files in `folder` and below. Its own sub-folders may be links."""
    if not folder.is_dir():
        raise bad_corpus(
            f"There is no folder {folder.name!r}. Give the folder that holds the lists and the clips."
        )
    files = defaultdict(list)
    for child in sorted(folder.iterdir()):
        for path in sorted(child.rglob("*")) if child.is_dir() else [child]:
            if path.is_file():
                files[path.stem].append(path)
    return dict(files)


def text_of(path: Path) -> str:
    text = path.read_text(encoding="utf-8-sig")
    if "\0" in text:
        raise UnicodeError
    return text


@contextmanager
def about(path: Path) -> Iterator[None]:
    """Put the file's name before whatever goes wrong with it."""
    try:
        yield
    except InputError as error:
        raise InputError(error.code, f"{path.name}: {error}") from None
    except UnicodeError:
        raise bad_corpus(f"{path.name} is not UTF-8 text. Save it as UTF-8.") from None
    except OSError as error:
        raise bad_corpus(f"{path.name} cannot be read: {error.strerror}. Check its name and place.") from None
