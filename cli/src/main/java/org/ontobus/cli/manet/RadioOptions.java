package org.ontobus.cli.manet;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.grid.Endpoint;
import org.ontobus.cli.shell.Secret;
import org.ontobus.cli.shell.Values;
import org.ontobus.manet.RadioBuilder;
import org.ontobus.manet.link.LinkSettings;
import org.ontobus.manet.udp.UdpSettings;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The options of every command that puts a node on a real mesh. */
final class RadioOptions {
    @Option(names = "--name", paramLabel = "NAME", description = "What this node is known by, also after a restart.")
    String name = "";

    @Option(names = "--data", paramLabel = "DIR", description = "Where it keeps what must outlast a restart.")
    @Nullable
    Path data;

    @Option(
            names = "--port",
            paramLabel = "PORT",
            converter = Values.Port.class,
            description =
                    "The mesh's UDP port (default: ${DEFAULT-VALUE}). With 0 it takes a free one, and uses unicast alone.")
    int port = UdpSettings.USUAL_PORT;

    @Option(
            names = "--interface",
            paramLabel = "NAME",
            description = "Broadcast on this interface, such as wlan0. Repeat it for more (default: loopback).")
    List<String> interfaces = new ArrayList<>();

    @Option(
            names = "--group",
            paramLabel = "ADDRESS",
            converter = Values.Host.class,
            description = "Send to this IPv4 or IPv6 multicast group in place of broadcasting.")
    @Nullable
    String group;

    @Option(
            names = {"--neighbour", "--neighbor"},
            paramLabel = "HOST:PORT",
            converter = Values.Address.class,
            description = "Send to this node by unicast. Repeat it for more. One of two naming the other is enough.")
    List<String> neighbours = new ArrayList<>();

    @Option(
            names = "--mtu",
            paramLabel = "BYTES",
            converter = Values.Count.class,
            description = "The largest datagram, from 200 up, without IP and UDP headers (default: ${DEFAULT-VALUE}).")
    int mtu = LinkSettings.DEFAULT.mtu();

    @Option(
            names = "--rate",
            paramLabel = "SIZE",
            converter = Values.Size.class,
            description = "The most bytes that it sends in a second (default: ${DEFAULT-VALUE}).")
    int rate = LinkSettings.DEFAULT.bytesPerSecond();

    @Option(
            names = "--mesh-key-file",
            paramLabel = "FILE",
            description =
                    "Holds the mesh's secret, of 16 characters or more. Packets are then encrypted and authenticated.")
    @Nullable
    Secret key;

    @Option(
            names = {"--mesh-key", "--key"},
            hidden = true,
            converter = Secret.NotHere.class)
    String keyItself = "";

    @CommandLine.Spec(CommandLine.Spec.Target.MIXEE)
    CommandLine.Model.CommandSpec command;

    <B extends RadioBuilder<B>> B applyTo(B builder) {
        try {
            builder.name(name)
                    .port(port)
                    .on(interfaces.toArray(String[]::new))
                    .mtu(mtu)
                    .rate(rate);
            if (group != null) {
                builder.group(group);
            }
            neighbours.stream().map(Endpoint::parse).forEach(each -> builder.neighbour(each.host(), each.port()));
        } catch (IllegalArgumentException e) {
            throw new ParameterException(command.commandLine(), e.getMessage());
        }
        try {
            return key == null ? builder : builder.key(Secret.reveal(key));
        } catch (IllegalArgumentException e) {
            throw new RefusedException(Code.BAD_CONFIGURATION, "--mesh-key-file: " + e.getMessage());
        }
    }
}
