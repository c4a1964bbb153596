# Each key is a flag of 'ontobus serve'. See docs/configuration.md.
data: /var/lib/ontobus
name: ontobus
port: 61616
http-port: 8161
# schemas: [/opt/ontobus/schemas/hazard]
# rules: [/etc/ontobus/rules]
