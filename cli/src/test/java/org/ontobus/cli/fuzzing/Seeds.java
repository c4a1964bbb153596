package org.ontobus.cli.fuzzing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Gathers inputs from the project's samples, docs and tests. */
final class Seeds {
    static final Path PROJECT = Path.of("..").toAbsolutePath().normalize();

    private static final Pattern LITERAL = Pattern.compile(
            "(?s)\"\"\"\\n(.*?)(?<!\\\\)\"\"\"|'(?:\\\\.|[^'])'|\"((?:\\\\.|[^\"\\\\\\n])*+)\"|//[^\\n]*|/\\*.*?\\*/");
    private static final Pattern COLUMNS = Pattern.compile("\\t| +(?:;|\\||#|=>) +");
    private static final Pattern ESCAPE = Pattern.compile("\\\\u+(\\p{XDigit}{4})");

    private Seeds() {}

    /** The texts of the files in and below a folder of the project, whose names match. */
    static List<String> files(String folder, String names) {
        try (Stream<Path> paths = Files.walk(PROJECT.resolve(folder))) {
            List<String> texts = new ArrayList<>();
            for (Path path : paths.sorted().toList()) {
                if (path.getFileName().toString().matches(names) && Files.isRegularFile(path)) {
                    texts.add(Files.readString(path));
                }
            }
            assertThat(texts).as("files like %s in %s", names, folder).isNotEmpty();
            return texts;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The docs' examples in one language. */
    static Stream<String> examples(String language) {
        Pattern block = Pattern.compile("(?s)```" + language + "\n(.*?)```");
        return files("docs", ".*\\.md").stream()
                .flatMap(page -> block.matcher(page).results().map(found -> found.group(1)));
    }

    /** The strings and text blocks in some of a module's test classes. */
    static Stream<String> literals(String module, String classes) {
        return files(module + "/src/test/java", "(" + classes + ")\\.java").stream()
                .flatMap(source -> LITERAL.matcher(source).results())
                .filter(found -> found.group(1) != null || found.group(2) != null)
                .map(found -> unescaped(
                        found.group(1) == null ? found.group(2) : found.group(1).stripIndent()));
    }

    /** Those, and the first cells of the rows of cases that they hold. */
    static Stream<String> cases(String module, String classes) {
        return literals(module, classes)
                .flatMap(text -> Stream.concat(
                        Stream.of(text),
                        text.lines()
                                .map(line -> COLUMNS.split(line.strip(), 2)[0])
                                .map(cell -> cell.replaceFirst("^([`~])(.*)\\1$", "$2"))));
    }

    /** The schema that a test's cases are written for. */
    static String schema(String module, String testClass, String holding) {
        return literals(module, testClass)
                .filter(text -> text.contains(holding))
                .findFirst()
                .orElseThrow(() -> new AssertionError(testClass + " has no text with " + holding));
    }

    /** Those in which the expression is found. */
    static Stream<String> like(String expression, Stream<String> texts) {
        return texts.filter(Pattern.compile(expression).asPredicate());
    }

    static List<byte[]> of(List<Stream<String>> texts) {
        return texts.stream()
                .flatMap(each -> each)
                .distinct()
                .map(text -> text.getBytes(UTF_8))
                .toList();
    }

    private static String unescaped(String literal) {
        return ESCAPE.matcher(literal.replace("\\\\", "\\134"))
                .replaceAll(found -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(found.group(1), 16))))
                .translateEscapes();
    }
}
