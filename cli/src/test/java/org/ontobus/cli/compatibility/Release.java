package org.ontobus.cli.compatibility;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.ontobus.broker.Node;
import org.ontobus.cli.Run;

/** What one release has stored and sent, and the files in {@code given} that it made that from. */
record Release(Path folder) {
    static final Path ALL = Path.of("src/test/releases");
    static final String USER = "keeper";
    static final String PASSWORD = "open sesame";
    static final String HOOK_SECRET = "the secret of this webhook";

    /** The nodes' clocks stand still here, so that nothing stored grows old. */
    static final Instant NOW = Instant.parse("2026-01-01T12:00:00Z");

    /** The oldest first. */
    static List<Release> all() throws IOException {
        try (Stream<Path> folders = Files.list(ALL)) {
            return folders.map(Release::new)
                    .sorted(Comparator.comparing(Release::numbers, Arrays::compare))
                    .toList();
        }
    }

    static Release latest() throws IOException {
        return all().get(all().size() - 1);
    }

    static String reading(String gauge, int level, int second) {
        return """
                {"@type": "Reading", "gauge": "%s", "level": %d, "timestamp": "%s"}""".formatted(gauge, level, NOW.plusSeconds(second - 60));
    }

    static String note(String type, String text) {
        return "{\"@type\": \"%s\", \"text\": \"%s\"}".formatted(type, text);
    }

    Path given(String name) {
        return folder.resolve("given").resolve(name);
    }

    /** With no schemas or rules, so that it has only what its folder has. */
    Node.Builder node(String name, Path data) {
        return Node.builder(data)
                .name(name)
                .registrar("river")
                .port(0)
                .httpPort(0)
                .users(given("users.txt"))
                .secret("the secret of this grid")
                .clock(InstantSource.fixed(NOW))
                .ticker(() -> 0)
                .limit("page-after", 64 << 10);
    }

    /** Copies out the data folder of a node or a peer. */
    Path unpack(String name, Path into) throws IOException {
        Path data = into.resolve(name);
        if (Files.isDirectory(folder.resolve(name))) {
            FileUtils.copyDirectory(folder.resolve(name).toFile(), data.toFile());
        } else {
            run("restore", folder.resolve(name + ".zip"), "--data", data);
        }
        return data;
    }

    /** Runs a command that manages this node, and gives its output. */
    String manage(Node node, Object... arguments) {
        Stream<Object> login =
                Stream.of("--node", node.httpUrl(), "--user", USER, "--password-file", given("password"));
        return run(Stream.concat(Stream.of(arguments), login).toArray());
    }

    static String get(Node node, String path) throws IOException {
        URLConnection connection = node.httpUrl().resolve(path).toURL().openConnection();
        connection.setRequestProperty(
                "Authorization",
                "Basic " + Base64.getEncoder().encodeToString((USER + ":" + PASSWORD).getBytes(UTF_8)));
        connection.setRequestProperty("Accept", "*/*");
        try (InputStream in = connection.getInputStream()) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    static String run(Object... arguments) {
        Run run = Run.of(arguments);
        assertThat(run.status()).as(run.err() + run.out()).isZero();
        return run.out();
    }

    private int[] numbers() {
        return Stream.of(toString().split("\\.", -1))
                .mapToInt(Integer::parseInt)
                .toArray();
    }

    @Override
    public String toString() {
        return folder.getFileName().toString();
    }
}
