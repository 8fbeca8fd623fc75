# From the repository's root: docker build -f deploy/Dockerfile -t dudo .

FROM python:3.11-slim AS build
COPY . /src
RUN python -m venv /opt/dudo \
    && /opt/dudo/bin/pip install --no-cache-dir --constraint /src/constraints.txt /src

FROM python:3.11-slim
COPY --from=build /opt/dudo /opt/dudo
RUN useradd --uid 10001 dudo && install -d -o dudo -g dudo -m 700 /data
USER dudo
ENV PATH=/opt/dudo/bin:$PATH DUDO_DB=/data/dudo.db
WORKDIR /data
VOLUME /data
ENTRYPOINT ["dudo"]
CMD ["run"]
