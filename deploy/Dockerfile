# From the top of a checkout:
#
#   docker build -f deploy/Dockerfile -t keepbench:0.2.0 .

FROM node:22-bookworm-slim AS build
WORKDIR /source
COPY . .
# What `npm pack` ships, with the locked versions of its dependencies and none of the build tools.
RUN npm ci \
 && npm pack --ignore-scripts \
 && mkdir /opt/keepbench \
 && tar -xzf keepbench-*.tgz -C /opt/keepbench --strip-components=1 \
 && cp package-lock.json /opt/keepbench \
 && npm ci --prefix /opt/keepbench --omit=dev --ignore-scripts

FROM node:22-bookworm-slim
# Chromium is for the live and physics scores, and tini reaps the processes that it leaves.
RUN apt-get update \
 && apt-get install -y --no-install-recommends ca-certificates chromium fonts-dejavu-core tini \
 && rm -rf /var/lib/apt/lists/*
COPY --from=build /opt/keepbench /opt/keepbench
RUN ln -s /opt/keepbench/dist/keepbench.js /usr/local/bin/keepbench

# The image's `node` user, by number so that Kubernetes can tell that it is not root.
USER 1000:1000
WORKDIR /home/node
EXPOSE 8080 8081
ENTRYPOINT ["tini", "--", "keepbench"]
CMD ["--help"]
