# NOT RUN: no container engine has started this file yet.
# Three nodes in a grid. docs/installing.md says how to make the two secret files.
name: ontobus

x-node: &node
  build:
    context: ..
    dockerfile: container/Containerfile
  restart: unless-stopped
  stop_grace_period: 2m
  mem_limit: 1g
  secrets: [grid.secret, users]
  healthcheck:
    test:
      - CMD
      - bash
      - -c
      - exec 3<>/dev/tcp/127.0.0.1/8161 && printf 'GET /health/ready HTTP/1.1\r\nHost:127.0.0.1\r\n\r\n' >&3 && head -n 1 <&3 | grep -q ' 200'
    interval: 10s
    timeout: 5s
    start_period: 2m

services:
  a:
    <<: *node
    command: serve --config container/node.yaml --name a --advertise a:61616 --http-origin http://127.0.0.1:8161
    ports: ["127.0.0.1:61616:61616", "127.0.0.1:8161:8161"]
    volumes: ["data-a:/data"]
  b:
    <<: *node
    command: serve --config container/node.yaml --name b --advertise b:61616 --peer a:61616 --http-origin http://127.0.0.1:8162
    ports: ["127.0.0.1:61617:61616", "127.0.0.1:8162:8161"]
    volumes: ["data-b:/data"]
  c:
    <<: *node
    command: serve --config container/node.yaml --name c --advertise c:61616 --peer a:61616 --http-origin http://127.0.0.1:8163
    ports: ["127.0.0.1:61618:61616", "127.0.0.1:8163:8161"]
    volumes: ["data-c:/data"]

# A name of one letter would be taken for a Windows drive.
volumes:
  data-a:
  data-b:
  data-c:

secrets:
  grid.secret:
    file: secrets/grid.secret
  users:
    file: secrets/users
