FROM python:3.11-slim AS build
WORKDIR /src
RUN python -m venv /opt/fetial
COPY requirements.txt .
RUN /opt/fetial/bin/pip install --no-cache-dir -r requirements.txt
COPY . .
RUN /opt/fetial/bin/pip install --no-cache-dir --no-deps .

FROM python:3.11-slim
COPY --from=build /opt/fetial /opt/fetial
RUN useradd --uid 1000 --no-create-home fetial && install -d -o fetial -m 700 /data
USER 1000
WORKDIR /data
VOLUME /data
ENV PATH=/opt/fetial/bin:$PATH FETIAL_DB=/data/fetial.db FETIAL_HOST=0.0.0.0
# The board's port, which is opened only if FETIAL_URL is set.
EXPOSE 8146
# The bot touches this file every half minute while it hears every front end that is set up.
HEALTHCHECK --interval=1m --start-period=2m CMD find "$FETIAL_DB.alive" -mmin -2 | grep -q .
ENTRYPOINT ["fetial"]
CMD ["run"]
