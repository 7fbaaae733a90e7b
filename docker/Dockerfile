# From the top of the checkout: docker build -f docker/Dockerfile -t rundown .
FROM mambaorg/micromamba:2 AS build
USER root
WORKDIR /src
COPY . .
RUN --mount=type=cache,target=/src/.tools --mount=type=cache,target=/opt/conda/pkgs \
    ./dev package \
    && mkdir /opt/rundown \
    && tar -xzf build/package/rundown-*.tar.gz -C /opt/rundown --strip-components=1

FROM debian:13-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates \
    && rm -rf /var/lib/apt/lists/* \
    && groupadd --gid 10001 rundown \
    && useradd --uid 10001 --gid 10001 --home-dir /data --no-create-home rundown \
    && install -d -o rundown -g rundown /data
COPY --from=build /opt/rundown /opt/rundown
ENV PATH=/opt/rundown/bin:$PATH RUNDOWN_DB=/data/rundown.db RUNDOWN_LISTEN=0.0.0.0:8080
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=30s --timeout=15s --start-period=30s CMD ["rundown", "health"]
ENTRYPOINT ["rundown"]
CMD ["serve"]
