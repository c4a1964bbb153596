package org.ontobus.cli.compatibility;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ontobus.broker.Node;
import org.ontobus.cli.Run;
import org.ontobus.cli.shell.Secret;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Holds what the product offers against what the manual promises. With {@code -Dsurface=write} it adds what is new. */
class SurfaceTest {
    private static final Path PAGE = Path.of("../docs/compatibility.md");
    private static final Path SIGNATURES = Path.of("../docs/surface.txt");
    private static final boolean WRITES = "write".equals(System.getProperty("surface"));
    private static final String ADVICE =
            "Mark it as internal, or list it for good: see 'Changing the surface' in docs/compatibility.md";

    private static JavaApi java;
    private static HttpApi http;
    private static List<CommandSpec> commands;

    @BeforeAll
    static void look(@TempDir Path data) throws Exception {
        java = new JavaApi();
        commands = below(Run.commands()).toList();
        // A node has the metrics of a link only while it has a link.
        try (Node near = node(data, "near").start();
                Node far = node(data, "far")
                        .peer(URI.create(near.url()).getAuthority())
                        .start()) {
            Awaitility.await()
                    .atMost(Duration.ofSeconds(30))
                    .until(() -> !far.status().grid().links().isEmpty());
            http = new HttpApi(far);
        }
    }

    private static Node.Builder node(Path data, String name) {
        return Node.builder(data.resolve(name)).name(name).port(0).httpPort(0).artemis("journalFileSize", "1048576");
    }

    @Test
    void theJavaApiReachesNoInternalType() {
        assertThat(java.signatures()).contains("Node.builder(Path): static Node.Builder");
        assertThat(java.leaks()).isEmpty();
    }

    @Test
    void theSamplesUseOnlyTheApi() throws IOException {
        List<String> api = java.types.stream().map(JavaClass::getName).toList();
        Stream<File> files = Stream.of("../samples", "../docs")
                .flatMap(folder -> FileUtils.listFiles(new File(folder), new String[] {"java", "md"}, true).stream());

        assertThat(files.flatMap(file -> all("import (org\\.ontobus\\.[\\w.]+);", Sources.text(file.toPath()))))
                .isNotEmpty()
                .isSubsetOf(api);
    }

    @Test
    void everySignatureIsListedAndNoneIsGone() throws IOException {
        List<String> now = new ArrayList<>();
        section(now, "Java", java.signatures());
        section(
                now,
                "Commands",
                commands.stream().flatMap(SurfaceTest::signatures).toList());
        section(now, "Configuration keys", keys());
        section(now, "HTTP", http.signatures());
        section(now, "Metrics", http.metrics());
        List<String> listed = Files.readAllLines(SIGNATURES);

        assertThat(without(listed, now)).as("What was promised, and is gone").isEmpty();
        if (WRITES) {
            Files.writeString(SIGNATURES, String.join("\n", now).strip() + "\n");
        } else {
            assertThat(without(now, listed)).as(ADVICE).isEmpty();
        }
    }

    @Test
    void thePageListsTheTypesCommandsKeysAndRoutes() throws IOException {
        Map<String, String> types = java.types.stream()
                .collect(groupingBy(
                        JavaClass::getPackageName,
                        TreeMap::new,
                        mapping(type -> code(JavaApi.name(type)), joining(", "))));
        Map<String, String> flags = new LinkedHashMap<>();
        commands.forEach(command -> flags.put(
                command.qualifiedName().replaceFirst("^ontobus ", ""),
                options(command).map(option -> code(option.longestName())).collect(joining(" "))));
        flags.put("serve", "`--config`, and one for each [key](#configuration-keys)");
        Map<String, String> routes = http.routes().keySet().stream()
                .collect(groupingBy(
                        route -> route.replaceFirst("\\w+ (/[^/]*).*", "$1"),
                        TreeMap::new,
                        mapping(SurfaceTest::code, joining(", "))));

        String page = Files.readString(PAGE);
        String fresh = with(page, "types", table("Package", "Types", types));
        fresh = with(fresh, "commands", table("Command", "Flags", flags));
        fresh = with(fresh, "keys", keys().stream().map(SurfaceTest::code).collect(joining(",\n")));
        fresh = with(fresh, "routes", table("Under", "Routes", routes));
        if (WRITES) {
            Files.writeString(PAGE, fresh);
        } else {
            assertThat(without(fresh.lines().toList(), page.lines().toList()))
                    .as(ADVICE)
                    .isEmpty();
            assertThat(page).isEqualTo(fresh);
        }
    }

    @Test
    void thePageListsEveryAddressAndProperty() {
        String page = Sources.text(PAGE);
        Stream<String> properties = Sources.of(List.of("subscription", "gateway-manet", "broker-node"))
                .flatMap(file -> all("\"(ob_\\w+)\"", Sources.text(file)));

        assertThat(all("`(ob_\\w+)`", page)).hasSameElementsAs(properties.toList());
        assertThat(all(
                        "`(ontobus\\.[a-z]+)(?:\\.#)?`",
                        page.substring(page.indexOf("## Addresses"), page.indexOf("## Routes"))))
                .containsAll(all("\"(ontobus\\.[a-z]+)", Sources.text(Sources.find("Addresses")))
                        .toList());
    }

    private static Stream<CommandSpec> below(CommandSpec command) {
        return command.subcommands().values().stream()
                .map(CommandLine::getCommandSpec)
                .distinct()
                .filter(each -> !each.usageMessage().hidden())
                .flatMap(each -> Stream.concat(
                        each.subcommands().isEmpty() || options(each).findAny().isPresent()
                                ? Stream.of(each)
                                : Stream.of(),
                        below(each)));
    }

    private static Stream<OptionSpec> options(CommandSpec command) {
        return command.options().stream()
                .filter(option -> !option.hidden() && !option.usageHelp())
                .sorted(Comparator.comparing(OptionSpec::longestName));
    }

    private static Stream<String> signatures(CommandSpec command) {
        String name = command.qualifiedName();
        return Stream.concat(
                Stream.of(name
                        + command.positionalParameters().stream()
                                .map(each -> " " + each.paramLabel())
                                .collect(joining())),
                options(command)
                        .flatMap(option -> Stream.of(option.names())
                                .map(flag -> name + " " + flag + (option.arity().min() > 0 ? " VALUE" : ""))));
    }

    /** A secret has a second key, for its text. */
    private static List<String> keys() {
        return options(Run.commands().subcommands().get("serve").getCommandSpec())
                .flatMap(option -> option.type() == Secret.class
                        ? Stream.of(option.longestName().replace("-file", ""), option.longestName())
                        : Stream.of(option.longestName()))
                .map(flag -> flag.substring(2))
                .filter(key -> !key.equals("config"))
                .toList();
    }

    private static void section(List<String> lines, String title, List<String> more) {
        lines.addAll(List.of("", "# " + title, ""));
        lines.addAll(more);
    }

    private static String table(String left, String right, Map<String, String> rows) {
        return "| %s | %s |\n|---|---|\n".formatted(left, right)
                + rows.entrySet().stream()
                        .map(row -> "| " + code(row.getKey()) + " | " + row.getValue() + " |")
                        .collect(joining("\n"));
    }

    /** The page with another text between the two comments of this name. */
    private static String with(String page, String name, String text) {
        String start = "<!-- " + name + " -->\n";
        return page.substring(0, page.indexOf(start) + start.length()) + "\n" + text + "\n\n"
                + page.substring(page.indexOf("<!-- /" + name + " -->"));
    }

    private static List<String> without(List<String> lines, List<String> others) {
        Set<String> known = new HashSet<>(others);
        return lines.stream().filter(line -> !known.contains(line)).toList();
    }

    private static Stream<String> all(String regex, String text) {
        return Pattern.compile(regex).matcher(text).results().map(found -> found.group(1));
    }

    private static String code(String text) {
        return "`" + text + "`";
    }
}
