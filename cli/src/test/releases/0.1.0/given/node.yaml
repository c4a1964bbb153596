data: data
name: river
schemas: river.ttl
rules: [rules]
users: users.txt
secret: the secret of this grid
page-after: 64KiB
max-rule-log: 1GiB
repeat-window: 24h
artemis:
  journalFileSize: 1048576
