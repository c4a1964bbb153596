package org.ontobus.ontology.syntax;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;

/** Finds, by line, the keys that the JSON-LD processor would drop without a word. */
public final class UndefinedKeys {
    private final ContextFiles files;
    private final Set<String> opened = new HashSet<>();
    private final Set<String> terms = new HashSet<>();
    private final Map<String, Integer> keyLines = new LinkedHashMap<>();

    private UndefinedKeys(ContextFiles files) {
        this.files = files;
    }

    public static Problem problem(String key, int line) {
        return Problem.of(Code.UNDECLARED, "the context does not define this key, so JSON-LD leaves it out")
                .withFound(key)
                .at(line);
    }

    static void report(Json document, ContextFiles files, Consumer<Problem> warnings) {
        UndefinedKeys found = new UndefinedKeys(files);
        found.scan(document);
        found.keyLines.forEach((key, line) -> {
            if (!found.terms.contains("@vocab") && !found.terms.contains(key)) {
                warnings.accept(problem(key, line));
            }
        });
    }

    private void scan(Json value) {
        if (value.key().equals("@context")) {
            define(value);
            return;
        }
        if (!value.key().isEmpty()
                && !value.key().startsWith("@")
                && !value.key().contains(":")) {
            keyLines.putIfAbsent(value.key(), value.line());
        }
        value.children().forEach(this::scan);
    }

    private void define(Json value) {
        terms.add(value.key());
        if (value.key().equals("@context") || value.key().equals("@import")) {
            for (Json url : value.items()) {
                String name = url.isString() ? files.fileFor(url.text(), url.line()) : null;
                if (name != null && opened.add(name)) {
                    define(files.context(name));
                }
            }
        }
        value.children().forEach(this::define);
    }
}
