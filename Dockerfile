FROM python:3.12-slim AS build
COPY . /source
# The install builds the page, on a Node that it fetches and that stays in this stage.
RUN --mount=type=cache,target=/root/.cache \
    python -m venv /opt/tap && /opt/tap/bin/pip install "/source[dask]"

FROM python:3.12-slim
# A new volume takes its owner from the folder that it is mounted on.
RUN useradd --uid 10001 --create-home tap && install -d -o tap -g tap -m 700 /data
COPY --from=build /opt/tap /opt/tap
# Numba cannot write beside the installed code, and would compile again in every container.
ENV PATH=/opt/tap/bin:$PATH \
    TAP_HOME=/data \
    NUMBA_CACHE_DIR=/data/numba \
    PYTHONUNBUFFERED=1
USER tap
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["tap", "serve", "--host", "0.0.0.0", "--port", "8000"]
