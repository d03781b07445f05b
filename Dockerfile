# This stage has a C compiler, so the rules and the search are compiled.
FROM python:3.11-bookworm AS build
WORKDIR /src
COPY . .
RUN python -m venv /opt/wight
RUN /opt/wight/bin/pip install --no-cache-dir --disable-pip-version-check --constraint constraints.txt ".[s3]"
RUN /opt/wight/bin/pip uninstall --yes pip setuptools
RUN mkdir /opt/wight-archive

FROM python:3.11-slim-bookworm
COPY --from=build /opt/wight /opt/wight
# A new volume takes its owner from the folder that it is mounted on.
COPY --from=build --chown=10001:10001 /opt/wight-archive /archive
ENV PATH=/opt/wight/bin:$PATH PYTHONUNBUFFERED=1 WIGHT_HOST=0.0.0.0
USER 10001:10001
EXPOSE 1860
ENTRYPOINT ["wight"]
CMD ["api"]
