package org.ontobus.cli.serving;

import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.Node;
import picocli.CommandLine.Option;

/** Who may come to a node. */
final class AccessOptions {
    @Option(
            names = "--users",
            paramLabel = "FILE",
            description =
                    "The users and their rights, from 'ontobus user add'. All must then log in. Changes are followed.")
    @Nullable
    Path users;

    @Option(
            names = "--jaas",
            paramLabel = "FILE",
            description = "A JAAS configuration, such as for LDAP, that checks those who have no password in --users.")
    @Nullable
    Path jaas;

    @Option(names = "--insecure", description = "Listen beyond loopback without users, so that anyone may do all.")
    boolean insecure;

    void apply(Node.Builder builder) {
        builder.insecure(insecure);
        Optional.ofNullable(users).ifPresent(builder::users);
        Optional.ofNullable(jaas).ifPresent(builder::jaas);
    }
}
