package org.ontobus.cli.messaging;

import org.jspecify.annotations.Nullable;
import org.ontobus.cli.jms.Client;
import org.ontobus.cli.shell.LoginOptions;
import org.ontobus.cli.shell.TrustOptions;
import org.ontobus.cli.shell.Values;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of the commands that are JMS clients of a node. */
final class BrokerOptions {
    @Option(
            names = "--url",
            paramLabel = "URL",
            converter = Values.JmsUrl.class,
            description = "The node (default: ${DEFAULT-VALUE}).")
    String url = Client.DEFAULT_URL;

    @Mixin
    TrustOptions trust;

    @Mixin
    LoginOptions login;

    Client connect(@Nullable String clientId) {
        return trust.connect(url, clientId, login.get());
    }
}
