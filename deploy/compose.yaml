# A public archive on one machine. Copy env.example to .env, fill it in, then: docker compose up -d --build
# It needs Compose 2.24 or later. docs/deployment.md has the steps.
name: keepbench

x-image: &image
  image: keepbench:0.2.0
  pull_policy: never

x-store: &store
  KEEPBENCH_STORE: s3://bench/runs
  AWS_ENDPOINT_URL: http://seaweedfs:8333

services:
  seaweedfs:
    image: chrislusf/seaweedfs:4.18
    command:
      - server
      - -dir=/data
      # The filer, the master and the volume server ask for no credentials, so they stay on this container's loopback.
      - -ip=127.0.0.1
      - -ip.bind=127.0.0.1
      - -master.peers=none
      - -master.telemetry=false
      # At the default ceiling of 8 volumes, writes fail while the health route says 200. With 0, the disk is the limit.
      - -volume.max=0
      - -master.volumeSizeLimitMB=256
      - -master.volumePreallocate=false
      - -s3
      - -s3.ip.bind=0.0.0.0
      - -s3.port.iceberg=0
      - -s3.config=/etc/s3-identities.json
    configs:
      # Readable by all in the container: the server does not run as root, and dies if it cannot read this.
      - source: s3-identities
        target: /etc/s3-identities.json
        mode: 0o444
    volumes:
      - store:/data
    networks: [store]
    # For backups, and for runs from this machine.
    ports:
      - 127.0.0.1:8333:8333
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8333/healthz"]
      interval: 5s
      start_period: 2m
    restart: unless-stopped

  # At each start it proves that the store takes a write and refuses strangers.
  # It is also the command line: docker compose run --rm rig publish RUN
  rig:
    <<: *image
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    command: [doctor, --create-bucket, --no-browser]
    # For the providers' keys.
    env_file: .env
    environment:
      <<: *store
      AWS_ACCESS_KEY_ID: writer
      AWS_SECRET_ACCESS_KEY: ${WRITER_SECRET:?Set WRITER_SECRET in .env}
    # Holds the signing key and the spool.
    volumes:
      - home:/home/node
    networks: [store]
    cap_drop: [ALL]
    # Chromium's own sandbox needs user namespaces, which Docker's default profile forbids.
    security_opt: ["seccomp=unconfined", "no-new-privileges:true"]
    depends_on:
      seaweedfs:
        condition: service_healthy

  # It faces the public, so it can only read the store, and has neither the signing key nor a provider's.
  keepbench:
    <<: *image
    command:
      - serve
      - --public
      - --host=0.0.0.0
      - --site-url=${SITE_URL:?Set SITE_URL in .env}
      - --artifact-url=${ARTIFACT_URL:?Set ARTIFACT_URL in .env}
    environment:
      <<: *store
      AWS_ACCESS_KEY_ID: reader
      AWS_SECRET_ACCESS_KEY: ${READER_SECRET:?Set READER_SECRET in .env}
    networks: [store, web]
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    depends_on:
      rig:
        condition: service_completed_successfully
    restart: unless-stopped

  # Writes nginx's file at each start, so that its headers are always this version's.
  nginx-config:
    <<: *image
    entrypoint: [sh, -c]
    command:
      - keepbench nginx --host keepbench --site-url "$$SITE_URL" --artifact-url "$$ARTIFACT_URL" > /conf/keepbench.conf
    environment:
      SITE_URL: ${SITE_URL}
      ARTIFACT_URL: ${ARTIFACT_URL}
    # A new volume belongs to root.
    user: "0"
    volumes:
      - nginx-config:/conf
    network_mode: none

  nginx:
    image: nginx:stable-alpine
    volumes:
      - type: volume
        source: nginx-config
        target: /etc/nginx/conf.d
        read_only: true
        volume:
          nocopy: true
      - ${LETSENCRYPT:-/etc/letsencrypt}:/etc/letsencrypt:ro
    networks: [web]
    ports:
      - 80:80
      - 443:443
    depends_on:
      nginx-config:
        condition: service_completed_successfully
      keepbench:
        condition: service_started
        # nginx looks the name up once, and a new container may have another address.
        restart: true
    restart: unless-stopped

configs:
  s3-identities:
    content: |
      {
        "identities": [
          {
            "name": "writer",
            "credentials": [{ "accessKey": "writer", "secretKey": "${WRITER_SECRET}" }],
            "actions": ["Admin", "Read", "Write", "List"]
          },
          {
            "name": "reader",
            "credentials": [{ "accessKey": "reader", "secretKey": "${READER_SECRET}" }],
            "actions": ["Read", "List"]
          }
        ]
      }

networks:
  store:
  web:

volumes:
  store:
  home:
  nginx-config:
