# Put DISCORD_TOKEN in .env, then: docker compose up --detach --build
name: crazy8

services:
  bot:
    build: .
    env_file: .env
    volumes:
      - state:/var/lib/crazy8
    restart: unless-stopped
    read_only: true
    tmpfs: /tmp
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local # Rotates, so that the log never fills the disk.
    # For /metrics and /health, on this machine's loopback only:
    # environment:
    #   CRAZY8_METRICS_PORT: 9108
    #   CRAZY8_METRICS_HOST: 0.0.0.0
    # ports: ["127.0.0.1:9108:9108"]

volumes:
  state:
