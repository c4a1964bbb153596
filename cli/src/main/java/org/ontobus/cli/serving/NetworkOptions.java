package org.ontobus.cli.serving;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.Node;
import org.ontobus.cli.shell.Secret;
import org.ontobus.cli.shell.TrustOptions;
import org.ontobus.cli.shell.Values;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Where a node listens, and how it guards that. */
final class NetworkOptions {
    @Option(
            names = "--host",
            paramLabel = "ADDRESS",
            converter = Values.Host.class,
            description = "The address that --port is bound to (default: 127.0.0.1). HTTP has --http-host.")
    String host = "127.0.0.1";

    @Option(
            names = "--secret-file",
            paramLabel = "FILE",
            description = "Holds the secret that the nodes of a grid share. It is needed beyond loopback.")
    @Nullable
    Secret secret;

    @Option(
            names = {"--secret", "--tls-password"},
            hidden = true,
            converter = Secret.NotHere.class)
    @Nullable
    String misplaced;

    @Option(
            names = "--tls-keystore",
            paramLabel = "FILE",
            description = "The node's key and certificates, as PKCS #12, JKS or PEM. Both ports then take only TLS.")
    @Nullable
    Path keystore;

    @Option(
            names = "--tls-key",
            paramLabel = "FILE",
            description = "The key, if a PEM keystore has only the certificates.")
    @Nullable
    Path key;

    @Option(names = "--tls-password-file", paramLabel = "FILE", description = "Holds the keystore's password.")
    @Nullable
    Secret password;

    @Mixin
    TrustOptions trust;

    void apply(Node.Builder builder) {
        builder.host(host).secret(Secret.reveal(secret));
        if (keystore != null) {
            builder.tls(trust.trust(password)
                    .identity(keystore, key, Secret.reveal(password))
                    .context());
        } else if (key != null || password != null || trust.truststore != null || trust.password != null) {
            throw new RefusedException(
                    Code.BAD_CONFIGURATION,
                    "the other TLS options need --tls-keystore, with the node's own certificate");
        }
    }
}
