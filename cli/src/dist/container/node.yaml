# What the nodes of compose.yaml have in common.
data: /data
host: 0.0.0.0
http-host: 0.0.0.0
registrar: a
secret-file: /run/secrets/grid.secret
users: /run/secrets/users
schemas: ../samples/flood/schemas
