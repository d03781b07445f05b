# This stage has a C compiler, so the rules and the search are compiled.
FROM python:3.11-bookworm AS build
WORKDIR /src
COPY . .
RUN python -m venv /opt/wight
RUN /opt/wight/bin/pip install --no-cache-dir --disable-pip-version-check --constraint constraints.txt .
RUN /opt/wight/bin/pip uninstall --yes pip setuptools

FROM python:3.11-slim-bookworm
COPY --from=build /opt/wight /opt/wight
ENV PATH=/opt/wight/bin:$PATH PYTHONUNBUFFERED=1 WIGHT_HOST=0.0.0.0
USER 10001:10001
EXPOSE 1860
ENTRYPOINT ["wight"]
CMD ["api"]
