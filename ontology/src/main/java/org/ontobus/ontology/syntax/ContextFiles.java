package org.ontobus.ontology.syntax;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;

/** The loaded JSON-LD contexts, which answer for the URLs that documents name. Immutable. */
public final class ContextFiles {
    public static final ContextFiles NONE = new ContextFiles(Map.of(), Map.of());

    private final Map<String, Json> byFile;
    private final Map<String, String> filesByUrl;

    private ContextFiles(Map<String, Json> byFile, Map<String, String> filesByUrl) {
        this.byFile = byFile;
        this.filesByUrl = filesByUrl;
    }

    /** The files that are a JSON object with a {@code @context}. */
    public static ContextFiles among(List<SchemaFile> files) {
        Map<String, Json> found = new TreeMap<>();
        for (SchemaFile file : files) {
            Json context = contextOf(file);
            if (context != null) {
                found.put(file.name(), context);
            }
        }
        return new ContextFiles(found, Map.of());
    }

    /** Whether the file holds a context and nothing else, so that it cannot be an event. */
    public static boolean isOnlyContext(SchemaFile file) {
        Json json = parsed(file);
        return json != null && json.children().size() == 1 && json.get("@context") != null;
    }

    /** The same files, which also answer for these URLs. */
    public ContextFiles answering(Map<String, String> urls) {
        return new ContextFiles(byFile, Map.copyOf(urls));
    }

    public Set<String> names() {
        return Collections.unmodifiableSet(byFile.keySet());
    }

    /** The value of {@code @context} in the file with this name. */
    public Json context(String name) {
        return requireNonNull(byFile.get(name));
    }

    /** The name of the file that is stated to stand for the URL, or else of the one whose path ends most like it. */
    public String fileFor(String url, int line) {
        String stated = filesByUrl.get(url);
        if (stated != null) {
            return stated;
        }
        List<String> steps = steps(url.split("[?#]", 2)[0]);
        List<String> best = new ArrayList<>();
        int longest = 1;
        for (String name : byFile.keySet()) {
            int shared = sharedEnd(steps, steps(name));
            if (shared > longest) {
                best.clear();
                longest = shared;
            }
            if (shared == longest) {
                best.add(name);
            }
        }
        if (best.size() != 1) {
            String message = best.isEmpty()
                    ? "the JSON-LD context is not loaded, and nothing is fetched; load a copy under the same file name, or name one with <URL> ob:context \"FILE\""
                    : "several loaded contexts have this file name; choose one with <URL> ob:context \"FILE\"";
            Problem problem =
                    Problem.of(Code.NOT_FETCHED, message).withFound(url).at(line);
            throw new RefusedException(best.isEmpty() ? problem : problem.withAllowed(String.join(", ", best)));
        }
        return best.get(0);
    }

    private static @Nullable Json contextOf(SchemaFile file) {
        Json json = parsed(file);
        return json == null ? null : json.get("@context");
    }

    private static @Nullable Json parsed(SchemaFile file) {
        try {
            return file.text().contains("@context")
                            && Syntax.detect(file.text()).isJson()
                    ? JsonInput.one(file.text(), Limits.DEFAULT)
                    : null;
        } catch (RefusedException e) {
            // It is reported where the file's statements are read.
            return null;
        }
    }

    private static List<String> steps(String path) {
        return List.of(path.replace("%20", " ").split("/", -1));
    }

    private static int sharedEnd(List<String> a, List<String> b) {
        int count = 0;
        while (count < Math.min(a.size(), b.size())
                && a.get(a.size() - 1 - count).equals(b.get(b.size() - 1 - count))) {
            count++;
        }
        return count;
    }
}
