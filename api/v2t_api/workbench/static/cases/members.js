import { h } from "../core/dom.js";
import { when } from "../core/format.js";
import { go, refresh } from "../core/router.js";
import { canWrite, isAdmin, user } from "../core/session.js";
import { button } from "../ui/buttons.js";
import { formDialog } from "../ui/dialogs.js";
import { field, input } from "../ui/forms.js";
import { card } from "../ui/sections.js";
import { pagedTable } from "../ui/tables.js";
import { casePage } from "./frame.js";

const HINT =
  "Only members and administrators can see this case. Each person's own role decides whether they can change it.";

export default async function membersTab({ id, api }) {
  const path = `/cases/${id}/members`;
  const [record, members] = await Promise.all([api.get(`/cases/${id}`), api.all(path)]);

  async function add() {
    const options = {
      title: "Add a member",
      submit: "Add member",
      onSubmit: (values) => api.post(path, values),
    };
    const name = input("name", { required: true, maxlength: 200 });
    if (
      await formDialog(
        options,
        field("Name", name, "As it shows at the top of their screen when they log in."),
      )
    )
      refresh();
  }

  async function remove(member) {
    const locksOut = member.user_id === user.id && !isAdmin();
    const onSubmit = () => api.delete(`${path}/${member.id}`);
    const result = locksOut
      ? "You will no longer see this case."
      : `${member.name} will no longer be a member.`;
    const options = { title: "Remove this member?", submit: "Remove member", kind: "danger", onSubmit };
    if (await formDialog(options, h("p", `${result} Work that is done stays.`)))
      go(locksOut ? "#/cases" : location.hash);
  }

  const removal = (member) =>
    button("Remove", () => remove(member), { kind: "quiet small", "aria-label": `Remove ${member.name}` });
  const columns = [
    ["Name", (member) => member.name],
    ["Added", (member) => when(member.created_at), "nowrap"],
    ...(canWrite() ? [["Actions", removal, "actions"]] : []),
  ];
  const actions = canWrite() && button("Add a member", add);
  const list = pagedTable("Members", columns, members, (member) => member.name);
  return casePage(record, "Members", card({ title: "Members", hint: HINT, actions }, list));
}
