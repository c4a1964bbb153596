package org.ontobus.cli.manual;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.ontobus.cli.Program;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.ParseResult;

/** A stand-in for the root of a checkout, with free ports for those of the manual, so that pages can run side by side. */
final class Desk implements AutoCloseable {
    private static final List<String> SHARED = List.of("samples", "schemas");
    private static final Pattern PORT = Pattern.compile("\\b(6161[6-9]?|816[1-4]|700[1-3])\\b");
    private static final Set<String> PATHS = Set.of("FILE", "DIR", "PATH", "EVENT");
    private static final Pattern ELSEWHERE = Pattern.compile(
            "://(?!127\\.0\\.0\\.1:)|--(interface|group)|--(\\S*host|peer|neighbour) (?!127\\.0\\.0\\.1)");

    /** Below the ports that the system hands out, so that no other test can come by one before it is bound. */
    private static final AtomicInteger NEXT_PORT = new AtomicInteger(Integer.getInteger("manual.ports", 23_000));

    final Path folder;
    private final Map<String, Integer> ports = new HashMap<>();

    Desk(Path folder) throws IOException {
        this.folder = Files.createDirectories(folder);
        for (String shared : SHARED) {
            Files.createSymbolicLink(folder.resolve(shared), Page.ROOT.resolve(shared));
        }
    }

    @Override
    public void close() throws IOException {
        for (String shared : SHARED) {
            Files.delete(folder.resolve(shared));
        }
    }

    static boolean leavesLoopback(Line line) {
        return ELSEWHERE.matcher(line.command()).find();
    }

    String withOwnPorts(String text) {
        return PORT.matcher(text)
                .replaceAll(port -> ports.computeIfAbsent(port.group(), unused -> freePort())
                        .toString());
    }

    /** Output as it would be at the root. */
    String asAtRoot(String output) {
        return output.replace(folder + "/", "");
    }

    /** With paths in this folder, and with the addresses spelled out that the command would take by default. */
    List<String> arguments(Line line) {
        ParseResult parsed = parse(line);
        List<String> words = line.arguments();
        Set<String> paths = parsed.matchedPositionals().stream()
                .filter(Desk::isPath)
                .flatMap(positional -> positional.originalStringValues().stream())
                .collect(Collectors.toSet());
        List<String> arguments = new ArrayList<>();
        for (int i = 0; i < words.size(); i++) {
            ArgSpec option = i == 0 ? null : parsed.commandSpec().optionsMap().get(words.get(i - 1));
            boolean isValue = option != null && option.arity().max() > 0;
            boolean path = isValue ? isPath(option) : paths.contains(words.get(i));
            arguments.add(path ? folder.resolve(words.get(i)).toString() : withOwnPorts(words.get(i)));
        }
        defaults(parsed).forEach((option, value) -> arguments.addAll(List.of(option, withOwnPorts(value))));
        return arguments;
    }

    static boolean needsNode(Line line) {
        return line.isOntobus()
                ? !Collections.disjoint(defaults(parse(line)).keySet(), List.of("--url", "--node"))
                : line.program().equals("java") || PORT.matcher(line.command()).find();
    }

    /** The result for the innermost command. */
    static ParseResult parse(Line line) {
        ParseResult parsed =
                Program.parser(line.arguments()).parseArgs(line.arguments().toArray(String[]::new));
        while (parsed.hasSubcommand()) {
            parsed = parsed.subcommand();
        }
        return parsed;
    }

    private static Map<String, String> defaults(ParseResult parsed) {
        Map<String, String> defaults = new HashMap<>();
        defaults.put("--port", parsed.commandSpec().name().equals("serve") ? "61616" : "6161");
        defaults.put("--http-port", "8161");
        defaults.put("--url", "tcp://127.0.0.1:61616");
        if (!parsed.hasMatchedOption("--schemas")) {
            defaults.put("--node", "http://127.0.0.1:8161");
        }
        defaults.keySet()
                .removeIf(option ->
                        !parsed.commandSpec().optionsMap().containsKey(option) || parsed.hasMatchedOption(option));
        return defaults;
    }

    private static boolean isPath(ArgSpec argument) {
        return PATHS.contains(argument.paramLabel())
                || List.of(argument.auxiliaryTypes()).contains(Path.class);
    }

    private static int freePort() {
        while (true) {
            int port = NEXT_PORT.getAndIncrement();
            try (ServerSocket tcp = new ServerSocket(port, 1, InetAddress.getLoopbackAddress());
                    DatagramSocket udp = new DatagramSocket(port, InetAddress.getLoopbackAddress())) {
                return port;
            } catch (BindException taken) {
                // The next one, then.
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
