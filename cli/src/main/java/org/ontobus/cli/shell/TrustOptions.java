package org.ontobus.cli.shell;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.tls.TlsFiles;
import org.ontobus.cli.jms.Client;
import org.ontobus.cli.jms.Login;
import picocli.CommandLine.Option;

/** Whose certificates are accepted. */
public final class TrustOptions {
    @Option(
            names = "--tls-truststore",
            paramLabel = "FILE",
            description = "The certificates to trust in a node, as PKCS #12, JKS or PEM (default: the JVM's).")
    @Nullable
    public Path truststore;

    @Option(
            names = "--tls-truststore-password-file",
            paramLabel = "FILE",
            description = "Holds the truststore's password.")
    @Nullable
    public Secret password;

    /** {@code otherwise} is the password if it has none of its own. */
    public TlsFiles trust(@Nullable Secret otherwise) {
        return truststore == null
                ? new TlsFiles()
                : new TlsFiles().trusting(truststore, Secret.reveal(password == null ? otherwise : password));
    }

    public Client connect(String url, @Nullable String clientId, Login login) {
        return truststore == null
                ? Client.connect(url, clientId, login)
                : Client.connect(url, clientId, trust(null).context(), login);
    }
}
