FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo build --release --locked

FROM debian:bookworm-slim
RUN useradd --system --create-home --home-dir /data holotable
COPY --from=build /source/target/release/holotable /usr/local/bin/
USER holotable
# The database and any config.toml are here.
WORKDIR /data
VOLUME /data
ENTRYPOINT ["holotable"]
