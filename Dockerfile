FROM python:3.11-slim AS build
RUN python -m venv /opt/v2t
COPY . /source
RUN /opt/v2t/bin/pip install --no-cache-dir --constraint /source/constraints.txt /source \
    && /opt/v2t/bin/v2t fetch-face-models /opt/v2t/face-models
# For draft transcripts, name a model: --build-arg WHISPER_MODEL=openai/whisper-large-v3-turbo
ARG WHISPER_MODEL=""
RUN if [ -n "$WHISPER_MODEL" ]; then \
        /opt/v2t/bin/pip install --no-cache-dir --constraint /source/constraints.txt "/source[whisper]" \
        && HF_HUB_CACHE=/opt/v2t/hub /opt/v2t/bin/python -c \
            "import sys; from v2t_models.drafting.weights import model_folder; model_folder(sys.argv[1])" \
            "$WHISPER_MODEL"; \
    fi

FROM python:3.11-slim
ARG WHISPER_MODEL=""
RUN useradd --uid 10001 --create-home v2t && install -d -o v2t -g v2t -m 700 /data
COPY --from=build /opt/v2t /opt/v2t
ENV PATH=/opt/v2t/bin:$PATH \
    V2T_HOME=/data \
    V2T_FACE_MODELS=/opt/v2t/face-models \
    V2T_WHISPER_MODEL=$WHISPER_MODEL \
    HF_HUB_CACHE=/opt/v2t/hub \
    NUMBA_CACHE_DIR=/data/kernels
USER 10001
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["v2t"]
CMD ["serve", "--host", "0.0.0.0"]
