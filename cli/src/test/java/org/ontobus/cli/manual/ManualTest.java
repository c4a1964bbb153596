package org.ontobus.cli.manual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.ontobus.cli.Program;
import org.ontobus.cli.logging.Logging;
import picocli.CommandLine;

/**
 * Holds the README, docs and samples against the product. Each page's shell blocks are run in order, on free ports.
 *
 * <ul>
 *   <li>A command must end with 0 and no warning, unless its comment starts with "keeps running", "waits for" or "exits
 *       with 1". A line "# Stop NAME" stops the running command that has this word.
 *   <li>A JSON or text block straight after a shell block is output that must come. One after "Save this as `NAME`:" is saved.
 *   <li>The commands in {@code only-parsed.txt}, and those of programs such as Maven, are only parsed.
 * </ul>
 */
class ManualTest {
    private static List<Page> pages;
    private static List<String> onlyParsed;

    @TempDir
    Path folder;

    @BeforeAll
    static void read() throws IOException {
        Logging.toStandardError();
        Logging.errorsOnly();
        pages = Page.all();
        onlyParsed = Files.readAllLines(Path.of("src/test/resources/only-parsed.txt")).stream()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .toList();
    }

    /** Pages run side by side, since they mostly wait. {@code -Dmanual.page=grid} picks some. */
    @TestFactory
    Stream<DynamicTest> commandsDoWhatThePagesShow() {
        Line usualNode = pages.get(0).lines().stream()
                .filter(line -> line.words().contains("serve"))
                .findFirst()
                .orElseThrow();
        ExecutorService readers = Executors.newFixedThreadPool(6);
        List<DynamicTest> tests = new ArrayList<>();
        for (Page page : pages) {
            List<Line> run =
                    page.lines().stream().filter(line -> runs(page, line)).toList();
            if (!run.isEmpty() && page.name().matches(".*(" + System.getProperty("manual.page", "") + ").*")) {
                Future<?> followed = readers.submit(() -> {
                    run.forEach(ManualTest::assumeItsProgram);
                    try (Desk desk = new Desk(folder.resolve(page.name()));
                            Follower follower = new Follower(desk, usualNode)) {
                        follower.follow(page, run::contains);
                    }
                    return page;
                });
                tests.add(dynamicTest(page.name() + " runs " + run.size(), () -> {
                    try {
                        followed.get();
                    } catch (ExecutionException e) {
                        throw e.getCause();
                    }
                }));
            }
        }
        readers.shutdown();
        return tests.stream();
    }

    @TestFactory
    Stream<DynamicTest> theOtherCommandsParse() {
        return pages.stream()
                .flatMap(page -> page.lines().stream()
                        .filter(line -> !line.words().isEmpty() && !runs(page, line))
                        .map(line -> dynamicTest("only parsed: " + page.name() + ": " + line.command(), () -> {
                            if (line.isOntobus()) {
                                Desk.parse(line);
                            } else {
                                Process shell = new ProcessBuilder("bash", "-n", "-c", line.command()).start();
                                assertThat(shell.waitFor()).isZero();
                            }
                        })));
    }

    @Test
    void eachExceptionIsStillNeeded() {
        assertThat(onlyParsed)
                .allMatch(entry -> pages.stream()
                        .anyMatch(page -> page.lines().stream().anyMatch(line -> names(entry, page, line))));
    }

    @Test
    void theExamplesInTheHelpParse() {
        List<Line> examples = below(Program.parser(List.of()))
                .flatMap(command -> Line.of(command.getCommandSpec()
                                .usageMessage()
                                .headerHeading()
                                .replace("%n", "\n")
                                .replace("%%", "%"))
                        .stream())
                .filter(Line::isOntobus)
                .toList();

        assertThat(examples).hasSizeGreaterThan(50).allSatisfy(Desk::parse);
    }

    @Test
    void theCommandsAndFlagsInTheProseExist() {
        CommandLine root = Program.parser(List.of());
        List<String> unknown = new ArrayList<>();
        for (Page page : pages) {
            for (String span : page.spans()) {
                List<String> words = new ArrayList<>(List.of(span.strip().split("\\s+", -1)));
                // The marks of formats, such as "ontobus mesh 1", are no commands.
                boolean ours = words.get(0).matches("(\\./)?ontobus") && !span.matches("ontobus [a-z ]+ \\d");
                if (ours) {
                    words.remove(0);
                }
                CommandLine command = root;
                while (!words.isEmpty() && command.getSubcommands().containsKey(words.get(0))) {
                    command = command.getSubcommands().get(words.remove(0));
                }
                if (ours && !words.isEmpty() && words.get(0).matches("[a-z][a-z-]*") && takesNoWord(command)) {
                    unknown.add(page.name() + ": " + span);
                }
                if (ours || !command.equals(root) || (span.startsWith("--") && !isAboutTheBuild(page))) {
                    Set<String> flags = below(command)
                            .map(CommandLine::getCommandSpec)
                            .flatMap(each -> Stream.concat(
                                    each.optionsMap().keySet().stream(), each.negatedOptionsMap().keySet().stream()))
                            .collect(Collectors.toSet());
                    words.stream()
                            .map(word -> word.replaceAll("^\\[|[]=].*", ""))
                            .filter(word -> word.matches("--[a-z][a-z-]*[a-z]") && !flags.contains(word))
                            .forEach(flag -> unknown.add(page.name() + ": " + flag + " in " + span));
                }
            }
        }
        assertThat(unknown).isEmpty();
    }

    @Test
    void theJavaCompiles() throws IOException {
        Map<String, String> sources = new HashMap<>();
        pages.forEach(page -> sources.putAll(Snippets.of(page)));
        sources.put("Gauge.java", Files.readString(Page.ROOT.resolve("samples/mesh/Gauge.java")));

        assertThat(sources).hasSizeGreaterThan(5);
        Snippets.compile(sources, folder);
    }

    @Test
    void linksLeadSomewhere() {
        Map<Path, Set<String>> anchors = pages.stream().collect(Collectors.toMap(Page::path, Page::anchors));
        List<String> broken = new ArrayList<>();
        for (Page page : pages) {
            for (String link : page.links()) {
                String[] parts = link.split("#", 2);
                Path target = parts[0].isEmpty()
                        ? page.path()
                        : page.path().resolveSibling(parts[0]).normalize();
                boolean found = parts.length == 1
                        ? Files.exists(target)
                        : anchors.getOrDefault(target, Set.of()).contains(parts[1]);
                if (!found && !link.matches("https?://.*")) {
                    broken.add(page.name() + ": " + link);
                }
            }
        }
        assertThat(broken).isEmpty();
    }

    @Test
    void theReadmeListsEveryPage() {
        assertThat(pages.get(0).links())
                .containsAll(pages.stream()
                        .map(Page::name)
                        .filter(name -> name.startsWith("docs/"))
                        .toList());
    }

    private static boolean runs(Page page, Line line) {
        return (line.program().equals("./ontobus") || Follower.TOOLS.contains(line.program()))
                && onlyParsed.stream().noneMatch(entry -> names(entry, page, line));
    }

    private static boolean names(String entry, Page page, Line line) {
        String[] parts = entry.split(" +", 2);
        return page.name().matches(parts[0]) && line.command().contains(parts[1]);
    }

    private static void assumeItsProgram(Line line) {
        assumeTrue(
                line.isOntobus()
                        || line.program().equals("java")
                        || "true".equals(System.getenv("CI"))
                        || Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                                .anyMatch(each -> Files.isExecutable(Path.of(each, line.program()))),
                line.program() + " is not installed");
    }

    /** The flags there are those of other programs. */
    private static boolean isAboutTheBuild(Page page) {
        return page.name().matches("docs/(benchmarks|performance|testing)\\.md");
    }

    private static boolean takesNoWord(CommandLine command) {
        return command.getCommandSpec().positionalParameters().isEmpty();
    }

    private static Stream<CommandLine> below(CommandLine command) {
        return Stream.concat(
                Stream.of(command), command.getSubcommands().values().stream().flatMap(ManualTest::below));
    }
}
