# From the repository's root: docker build -f scripts/Dockerfile -t quadshot .
FROM debian:12-slim AS build
COPY . /source
WORKDIR /source
RUN scripts/run --version && cd build && cpack

FROM debian:12-slim
COPY --from=build /source/build/quadshot_*.deb /tmp/
RUN apt-get update && apt-get install -y --no-install-recommends /tmp/quadshot_*.deb git \
    && rm -rf /var/lib/apt/lists/* /tmp/quadshot_*.deb
WORKDIR /project
ENTRYPOINT ["quadshot"]
