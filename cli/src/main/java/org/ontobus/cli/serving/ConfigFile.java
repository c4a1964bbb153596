package org.ontobus.cli.serving;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ontobus.cli.shell.Secret;
import org.ontobus.cli.shell.Values;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Spelling;
import org.ontobus.ontology.syntax.Folders;
import org.ontobus.ontology.syntax.Text;
import org.ontobus.subscription.yaml.Yaml;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/**
 * Gives a command's options their values from a YAML file. The keys are made from the options, so a new option is a key
 * too, and is checked as on the command line. A {@link Secret} has a second key, without {@code -file}, for the text.
 */
final class ConfigFile {
    static final String OPTION = "--config";

    private static final int MAX_BYTES = 1 << 20;
    private static final String FILE = "-file";

    private final Path file;
    private final ParseResult flags;
    private final Map<String, OptionSpec> options = new LinkedHashMap<>();

    private ConfigFile(Path file, CommandSpec command) {
        this.file = file;
        flags = command.commandLine().getParseResult();
        for (OptionSpec option : command.options()) {
            String key = option.longestName().replaceFirst("^-+", "");
            if (!option.hidden() && !option.usageHelp() && !option.longestName().equals(OPTION)) {
                options.put(key, option);
                if (option.type() == Secret.class) {
                    options.put(key.substring(0, key.length() - FILE.length()), option);
                }
            }
        }
    }

    /**
     * Sets the options that the command line has not.
     *
     * @throws RefusedException with every wrong key and value, also those that a flag overrides
     */
    static void apply(Path file, CommandSpec command) {
        try {
            new ConfigFile(file, command).apply();
        } catch (RefusedException e) {
            throw e.map(problem -> (problem.code() != Code.BAD_MANIFEST
                            ? problem
                            : Problem.of(Code.BAD_CONFIGURATION, problem.message())
                                    .at(problem.line()))
                    .in(file.toString()));
        }
    }

    private void apply() {
        Yaml root = read();
        if (root == null) {
            return;
        }
        List<Problem> problems = new ArrayList<>();
        Map<String, String> seen = new HashMap<>();
        Map<String, Yaml> entries = root.entries();
        for (Yaml key : root.keys()) {
            try {
                OptionSpec option = option(key);
                String other = seen.put(option.longestName(), key.word());
                if (other != null) {
                    throw key.wrong("give either " + other + " or " + key.word());
                }
                Object value = value(option, Objects.requireNonNull(entries.get(key.word())));
                if (!flags.hasMatchedOption(option.longestName())) {
                    option.setValue(value);
                }
            } catch (RefusedException e) {
                problems.addAll(e.problems());
            }
        }
        if (!problems.isEmpty()) {
            throw new RefusedException(problems);
        }
    }

    /** Null if it has only comments. */
    private @Nullable Yaml read() {
        byte[] bytes = Folders.read(file, MAX_BYTES + 1);
        if (bytes.length > MAX_BYTES) {
            throw new RefusedException(Code.TOO_LARGE, "the file has more than " + MAX_BYTES + " bytes");
        }
        String text = Text.withoutBom(Text.decode(bytes, null, warning -> {}));
        List<String> lines = text.lines().toList();
        if (lines.stream().allMatch(line -> line.matches("(---)?\\s*(#.*)?"))) {
            return null;
        }
        try {
            return Yaml.parse(text, "configuration");
        } catch (RefusedException e) {
            // The parser may quote what it stumbled on.
            throw e.map(problem -> problem.line() > 0
                            && problem.line() <= lines.size()
                            && lines.get(problem.line() - 1).matches("\\s*(secret|[\\w-]*password)\\s*:.*")
                    ? problem.saying("the YAML is malformed; put this value in single quotes")
                    : problem);
        }
    }

    private OptionSpec option(Yaml key) {
        OptionSpec option = options.get(key.word());
        if (option == null) {
            // With a space missing after the colon, a secret would be part of the key.
            String name = key.word().replaceFirst("(?s)(?<=.)[:=\\s].*", "");
            throw key.refusal(Problem.of(Code.BAD_CONFIGURATION, "there is no such key")
                    .withFound(name)
                    .withAllowed(Spelling.nearest(name, options.keySet())));
        }
        return option;
    }

    private Object value(OptionSpec option, Yaml value) {
        if (value.isList() && !option.isMultiValue()) {
            throw value.wrong(value.name() + " takes one value, not a list");
        } else if (option.type() == Secret.class && !value.name().endsWith(FILE)) {
            return Secret.of(word(value));
        } else if (!option.isMultiValue()) {
            return converted(option, value);
        }
        List<Object> all = new ArrayList<>();
        if (option.auxiliaryTypes()[0] == ArtemisSetting.class && !value.keys().isEmpty()) {
            List<Problem> problems = new ArrayList<>();
            settings(option, value.name(), "", value, all, problems);
            if (!problems.isEmpty()) {
                throw new RefusedException(problems);
            }
        } else {
            value.items().forEach(item -> all.addAll((Collection<?>) converted(option, item)));
        }
        return all;
    }

    /** Nested keys are joined by dots, and an address among them is put in quotes. */
    private void settings(
            OptionSpec option, String name, String prefix, Yaml mapping, List<Object> all, List<Problem> problems) {
        mapping.entries().forEach((key, value) -> {
            if (!value.keys().isEmpty()) {
                boolean address = !prefix.isEmpty() && key.contains(".") && !key.contains("\"");
                settings(option, name, prefix + (address ? '"' + key + '"' : key) + ".", value, all, problems);
                return;
            }
            try {
                all.addAll((Collection<?>) converted(option, value.called(name), prefix + key + "=" + word(value)));
            } catch (RefusedException e) {
                problems.addAll(e.problems());
            }
        });
    }

    private Object converted(OptionSpec option, Yaml value) {
        Class<?> type = option.auxiliaryTypes()[0];
        if (type == boolean.class || type == Boolean.class) {
            return truth(value);
        }
        try {
            return converted(
                    option, value, type == Path.class || type == Secret.class ? path(word(value)) : word(value));
        } catch (InvalidPathException e) {
            throw value.wrong(value.name() + " is no path: " + e.getReason());
        }
    }

    /** By a command that has only a twin of this option. */
    private static Object converted(OptionSpec option, Yaml value, String text) {
        OptionSpec twin = OptionSpec.builder(option.longestName())
                .type(option.type())
                .auxiliaryTypes(option.auxiliaryTypes())
                .converters(option.converters())
                .splitRegex(option.splitRegex())
                .build();
        try {

            Values.register(new CommandLine(CommandSpec.create().addOption(twin)))
                    .setExpandAtFiles(false)
                    .parseArgs(option.longestName() + "=" + text);
            return twin.getValue();
        } catch (ParameterException e) {
            throw value.wrong(value.name() + ": "
                    + String.valueOf(e.getMessage())
                            .replaceFirst("^Invalid value for option '.*?'( \\(.*?\\))?: ", ""));
        }
    }

    private String path(String written) {
        return file.resolveSibling(written.replace('\\', '/')).toString();
    }

    private static String word(Yaml value) {
        if (value.bare() != null && Set.of("~", "null").contains(value.bare())) {
            throw value.wrong(value.name() + " has no value");
        }
        return value.word();
    }

    private static boolean truth(Yaml value) {
        return switch (word(value).toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on" -> true;
            case "false", "no", "off" -> false;
            default -> throw value.wrong(value.name() + ": '" + value.word() + "' is not true or false");
        };
    }
}
