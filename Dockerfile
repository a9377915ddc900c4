FROM python:3.13-slim AS build
COPY . /source
RUN python -m venv /opt/byline \
    && /opt/byline/bin/pip install --no-cache-dir --constraint /source/constraints.txt /source

FROM python:3.13-slim
RUN useradd --uid 10001 --home-dir /data --no-create-home byline && install -d -o byline -g byline /data
COPY --from=build /opt/byline /opt/byline
ENV PATH=/opt/byline/bin:$PATH BYLINE_DATABASE=/data/byline.db
USER 10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=10m --timeout=1m --start-period=1m CMD ["byline", "status"]
ENTRYPOINT ["byline"]
CMD ["run"]
