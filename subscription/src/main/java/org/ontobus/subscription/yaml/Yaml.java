package org.ontobus.subscription.yaml;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Spelling;
import org.ontobus.ontology.problems.Versions;
import org.ontobus.ontology.syntax.Folders;
import org.ontobus.ontology.syntax.Text;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/**
 * A value in a manifest or a file of tests, and no part of the API. Every scalar is the text that was typed, so {@code no} and {@code 1.10} stay what they are.
 *
 * @param name the key that it stands under, for messages
 * @param node the value
 */
@ApiStatus.Internal
public record Yaml(String name, Node node) {
    private static final int MAX_BYTES = 64 << 20;

    /** Reads a file, which messages call a {@code noun}. */
    public static Yaml read(Path file, String noun) {
        return parse(text(file), noun);
    }

    public static String text(Path file) {
        byte[] bytes = Folders.read(file, MAX_BYTES + 1);
        if (bytes.length > MAX_BYTES) {
            throw new RefusedException(Code.TOO_LARGE, "the file has more than " + MAX_BYTES + " bytes");
        }
        return Text.decode(bytes, null, warning -> {});
    }

    public static Yaml parse(String text, String noun) {
        try {
            LoadSettings settings = LoadSettings.builder()
                    .setCodePointLimit(Integer.MAX_VALUE)
                    .setMaxAliasesForCollections(Integer.MAX_VALUE)
                    .build();
            return new Yaml(
                    "a " + noun,
                    new Compose(settings)
                            // Text that is copied from a web page may have a no-break space after a key.
                            .composeString(text.replaceAll("(?m)^([ -]*[\\w-]+:)\u00A0", "$1 "))
                            .map(Aliases::checked)
                            .orElseThrow(() -> new RefusedException(Code.BAD_MANIFEST, "the " + noun + " is empty")));
        } catch (MarkedYamlEngineException e) {
            throw new RefusedException(Problem.of(Code.MALFORMED, "the YAML is malformed: " + e.getProblem())
                    .at(line(e.getProblemMark())));
        } catch (YamlEngineException e) {
            throw new RefusedException(Code.MALFORMED, "the YAML is malformed: " + e.getMessage());
        } catch (NumberFormatException e) {
            throw new RefusedException(Code.MALFORMED, "the YAML is malformed: an escape names no character");
        } catch (StackOverflowError e) {
            throw new RefusedException(Code.TOO_DEEP, "the YAML nests too deeply");
        }
    }

    public int line() {
        return line(node.getStartMark());
    }

    /** The line on which its text begins, which for a block is the one after the {@code |}. */
    public int firstLine() {
        boolean block = node instanceof ScalarNode scalar
                && (scalar.getScalarStyle() == ScalarStyle.LITERAL || scalar.getScalarStyle() == ScalarStyle.FOLDED);
        return block ? line() + 1 : line();
    }

    public boolean isText() {
        return node instanceof ScalarNode;
    }

    public boolean isList() {
        return node instanceof SequenceNode;
    }

    /** Its text if it has no quotes, so that it may mean a number, a boolean or null; that may be empty. */
    public @Nullable String bare() {
        return node instanceof ScalarNode scalar && scalar.isPlain() ? scalar.getValue() : null;
    }

    /** The text of a scalar, even if it is empty. */
    public String anyText() {
        return node instanceof ScalarNode scalar ? scalar.getValue() : text();
    }

    /** The same value, which messages call something else. */
    public Yaml called(String other) {
        return new Yaml(other, node);
    }

    /** The file or folder that it names, relative to the file that it is in. */
    public Path path(Path within) {
        String written = word().replace('\\', '/');
        if (written.indexOf(0) >= 0 || !Files.exists(within.resolveSibling(written))) {
            throw refusal(Problem.of(Code.UNREADABLE, name + " names no file or folder")
                    .withFound(word()));
        }
        return within.resolveSibling(written).normalize();
    }

    /** Its text, which may not be empty: a key left without a value would check nothing. */
    public String text() {
        if (!(node instanceof ScalarNode scalar)) {
            throw wrong(name + " must be text; put it in quotes, or in a block after |");
        }
        if (scalar.getValue().isBlank()) {
            throw wrong(name + " has no value");
        }
        return scalar.getValue();
    }

    public String word() {
        return text().strip();
    }

    public int count() {
        if (!word().matches("\\d{1,9}")) {
            throw refusal(Problem.of(Code.BAD_MANIFEST, name + " must be a whole number")
                    .withFound(word()));
        }
        return Integer.parseInt(word());
    }

    /** The items of a list; any other value is a list of one. */
    public List<Yaml> items() {
        return node instanceof SequenceNode list
                ? list.getValue().stream().map(item -> new Yaml(name, item)).toList()
                : List.of(this);
    }

    public List<Yaml> someItems() {
        if (items().isEmpty()) {
            throw wrong(name + " is empty");
        }
        return items();
    }

    /** The entries of a mapping whose keys are the user's to choose. */
    public Map<String, Yaml> entries() {
        if (!(node instanceof MappingNode mapping)) {
            throw wrong(name + " must hold keys and values");
        }
        Map<String, Yaml> entries = new LinkedHashMap<>();
        for (NodeTuple entry : mapping.getValue()) {
            Yaml key = new Yaml("a key", entry.getKeyNode());
            if (entries.put(key.word(), new Yaml(key.word(), entry.getValueNode())) != null) {
                throw key.wrong("the key " + key.word() + " is given twice");
            }
        }
        return entries;
    }

    /** The keys of a mapping, each with its own line. */
    public List<Yaml> keys() {
        return node instanceof MappingNode mapping
                ? mapping.getValue().stream()
                        .map(entry -> new Yaml("a key", entry.getKeyNode()))
                        .toList()
                : List.of();
    }

    /** The entries of a mapping that may have only these keys. */
    public Map<String, Yaml> entries(Collection<String> allowed) {
        Map<String, Yaml> entries = entries();
        for (Yaml key : keys()) {
            if (!allowed.contains(key.word())) {
                throw key.refusal(Problem.of(Code.BAD_MANIFEST, "there is no such key here")
                        .withFound(key.word())
                        .withAllowed(Spelling.nearest(key.word(), allowed)));
            }
        }
        return entries;
    }

    /** Comes before a look at any other key, since a later version may have more. */
    public void requireVersion(String what) {
        Yaml version = entries().get("version");
        if (version != null && !version.word().equals("1")) {
            throw version.refusal(Versions.later(what, version.word(), "1"));
        }
    }

    public Yaml required(String key) {
        Yaml value = entries().get(key);
        if (value == null) {
            throw wrong("the key " + key + " is required, but missing");
        }
        return value;
    }

    /** Runs some work on this value, and gives its line to the problems that name no file of their own. */
    public <T> T placing(Supplier<T> work) {
        try {
            return work.get();
        } catch (RefusedException e) {
            throw e.map(problem -> problem.file().isEmpty() ? problem.at(line()) : problem);
        }
    }

    public RefusedException wrong(String message) {
        return refusal(Problem.of(Code.BAD_MANIFEST, message));
    }

    public RefusedException refusal(Problem problem) {
        return new RefusedException(problem.at(line()));
    }

    private static int line(Optional<Mark> mark) {
        return mark.map(at -> at.getLine() + 1).orElse(0);
    }
}
