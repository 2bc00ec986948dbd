# Build from the repository's root, with --target cpu (the default) or --target cuda. See docs/deployment.md.

# The binary links to the builder's glibc, so neither final base may have an older one.
ARG RUST_IMAGE=rust:1.95-bookworm
ARG PYTHON_IMAGE=python:3.12-slim-bookworm
ARG CPU_IMAGE=debian:bookworm-slim
ARG CUDA_IMAGE=nvidia/cuda:13.0.1-cudnn-runtime-ubuntu24.04

FROM ${RUST_IMAGE} AS compile
WORKDIR /build
COPY Cargo.toml Cargo.lock build.rs README.md ./
COPY models/default models/default
COPY data data
COPY src src
RUN cargo build --release --locked --bin showwork && install -D --strip target/release/showwork /out/showwork

# `--build-context binary=FOLDER` replaces this stage with a folder that holds a ready `showwork`.
FROM scratch AS binary
COPY --from=compile /out/showwork /showwork

FROM ${PYTHON_IMAGE} AS onnxruntime-cpu
COPY docker/onnxruntime /pins
RUN sh /pins/fetch cpu /out

FROM ${PYTHON_IMAGE} AS onnxruntime-cuda
COPY docker/onnxruntime /pins
RUN sh /pins/fetch cuda /out

FROM ${CUDA_IMAGE} AS cuda
COPY --from=onnxruntime-cuda /out /opt/onnxruntime
COPY --from=binary /showwork /usr/local/bin/showwork
COPY LICENSE models/default/README.md /usr/share/doc/showwork/
ENV SHOWWORK_DEVICE=cuda \
    SHOWWORK_HOST=0.0.0.0 \
    SHOWWORK_ONNXRUNTIME=/opt/onnxruntime \
    SHOWWORK_NO_INSTALL=1 \
    ORT_DISABLE_TELEMETRY=1
USER 10001:10001
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=300s CMD ["showwork", "health"]
ENTRYPOINT ["showwork"]
CMD ["serve"]

FROM ${CPU_IMAGE} AS cpu
COPY --from=onnxruntime-cpu /out /opt/onnxruntime
COPY --from=binary /showwork /usr/local/bin/showwork
COPY LICENSE models/default/README.md /usr/share/doc/showwork/
ENV SHOWWORK_DEVICE=cpu \
    SHOWWORK_HOST=0.0.0.0 \
    SHOWWORK_ONNXRUNTIME=/opt/onnxruntime \
    SHOWWORK_NO_INSTALL=1 \
    ORT_DISABLE_TELEMETRY=1
USER 10001:10001
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s CMD ["showwork", "health"]
ENTRYPOINT ["showwork"]
CMD ["serve"]
