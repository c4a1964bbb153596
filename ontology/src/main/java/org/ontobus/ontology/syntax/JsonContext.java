package org.ontobus.ontology.syntax;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.jena.irix.IRIException;
import org.apache.jena.irix.IRIx;
import org.jspecify.annotations.Nullable;

/**
 * An active JSON-LD context, for the part of JSON-LD 1.1 that ordinary contexts use. Each is a layer of terms over the
 * one before, so that a scoped context costs only its own size. Safe for any thread.
 */
public final class JsonContext {
    /** Enough for a scoped context at each level of the deepest event; it also ends contexts that include each other. */
    private static final int MAX_LAYERS = 600;

    private static final int MAX_TERM_CHAIN = 32;
    private static final Set<String> ALIASED = Set.of("@id", "@type", "@value", "@language", "@graph", "@nest", "@set");
    private static final Set<String> TERM_KEYS =
            Set.of("@id", "@type", "@language", "@container", "@context", "@protected", "@prefix", "@nest");

    /** The document needs more of JSON-LD than this, or is wrong. Either is for the full processor to deal with. */
    public static final class Beyond extends RuntimeException {
        public Beyond() {
            super(null, null, false, false);
        }
    }

    private final ContextFiles files;
    private final Map<String, JsonContext> ofFiles;
    private final @Nullable JsonContext below;
    private final int layers;
    private final Map<String, Term> terms = new HashMap<>();
    private @Nullable String vocabulary;
    private @Nullable String base;
    private String language = "";

    /** The context with no terms. */
    public JsonContext(ContextFiles files) {
        this.files = files;
        this.ofFiles = new ConcurrentHashMap<>();
        this.below = null;
        this.layers = 0;
    }

    private JsonContext(JsonContext below) {
        if (below.layers == MAX_LAYERS) {
            throw new Beyond();
        }
        this.files = below.files;
        this.ofFiles = below.ofFiles;
        this.below = below;
        this.layers = below.layers + 1;
        this.vocabulary = below.vocabulary;
        this.base = below.base;
        this.language = below.language;
    }

    /** This context under the value of a {@code @context}. */
    public JsonContext with(Json local) {
        return with(local, List.of());
    }

    /** This context under that of a loaded file. */
    public JsonContext withFile(String name) {
        return withFile(name, List.of());
    }

    /** How many terms its last layer defines. */
    public int size() {
        return terms.size();
    }

    public @Nullable Term term(String key) {
        for (JsonContext layer = this; layer != null; layer = layer.below) {
            Term term = layer.terms.get(key);
            if (term != null) {
                return term;
            }
        }
        return null;
    }

    /** The language of strings under this term, or empty. */
    public String language(@Nullable Term term) {
        return term != null && term.language != null ? term.language : language;
    }

    /** The IRI or keyword that a key or a type stands for: empty if it is mapped to null, and null if it is undefined. */
    public @Nullable String name(String key) {
        Term term = key.startsWith("@") ? null : term(key);
        if (term != null) {
            if (term.beyond) {
                throw new Beyond();
            }
            return term.iri;
        }
        String absolute = key.startsWith("@") ? key : absolute(key);
        return absolute != null ? absolute : vocabulary == null ? null : vocabulary + key;
    }

    /** The IRI or blank node label that an identifier stands for. */
    public String id(String text) {
        String absolute = absolute(text);
        try {
            return absolute != null
                    ? absolute
                    : base == null
                            ? RdfInput.BASE + text
                            : IRIx.create(base).resolve(Names.escape(text)).str();
        } catch (IRIException e) {
            throw new Beyond();
        }
    }

    private @Nullable String absolute(String text) {
        int colon = text.indexOf(':');
        if (colon <= 0) {
            return null;
        }
        Term prefix = text.startsWith("//", colon + 1) ? null : term(text.substring(0, colon));
        if (prefix != null && prefix.prefix) {
            return prefix.iri + text.substring(colon + 1);
        }
        return Names.hasScheme(text) || text.startsWith("_:") ? text : null;
    }

    private JsonContext with(Json local, List<String> opened) {
        JsonContext context = this;
        for (Json each : local.items()) {
            if (each.isString()) {
                context = context.withFile(files.fileFor(each.text(), opened.isEmpty() ? each.line() : 0), opened);
            } else if (each.isObject()) {
                context = new JsonContext(context);
                context.define(each, opened.isEmpty());
            } else {
                throw new Beyond();
            }
        }
        return context;
    }

    private JsonContext withFile(String name, List<String> opened) {
        JsonContext known = layers == 0 ? ofFiles.get(name) : null;
        if (known != null) {
            return known;
        }
        if (opened.contains(name)) {
            throw new Beyond();
        }
        JsonContext context = with(
                files.context(name),
                Stream.concat(opened.stream(), Stream.of(name)).toList());
        if (layers == 0) {
            ofFiles.put(name, context);
        }
        return context;
    }

    private void define(Json local, boolean inline) {
        Map<String, Json> open = new LinkedHashMap<>();
        for (Json entry : local.children()) {
            switch (entry.key()) {
                case "@version", "@protected" -> {}
                case "@language" -> language = entry.isNull() ? "" : string(entry);
                case "@vocab" -> vocabulary = entry.isNull() ? null : iri(absolute(string(entry)));
                // JSON-LD ignores the base of a context that a document refers to.
                case "@base" -> base = !inline ? base : entry.isNull() ? null : iri(string(entry));
                default -> open.put(entry.key(), entry);
            }
        }
        List.copyOf(open.keySet()).forEach(key -> define(key, open, 0));
    }

    /** Defines the term if it is still open, after those that it is written with. */
    private void define(String key, Map<String, Json> open, int depth) {
        Json definition = open.remove(key);
        if (definition == null) {
            return;
        }
        if (key.isEmpty() || key.startsWith("@") || depth > MAX_TERM_CHAIN) {
            throw new Beyond();
        }
        UnaryOperator<String> expand = text -> {
            define(text, open, depth + 1);
            define(text.substring(0, Math.max(text.indexOf(':'), 0)), open, depth + 1);
            String name = text.equals(key) ? Objects.requireNonNullElse(absolute(text), vocabulary + text) : name(text);
            return name != null && (name.startsWith("@") || name.isEmpty()) ? name : iri(name);
        };
        terms.put(key, new Term(definition, expand));
    }

    private static String iri(@Nullable String text) {
        if (text == null || !Names.hasScheme(text)) {
            throw new Beyond();
        }
        return text;
    }

    /** The text of what JSON-LD wants to be a string. */
    public static String string(Json value) {
        if (!value.isString()) {
            throw new Beyond();
        }
        return value.text();
    }

    /** What a context says of one key. */
    public static final class Term {
        private final String iri;
        private final String type;
        private final @Nullable String language;
        private final boolean languageMap;
        private final boolean prefix;
        private final boolean beyond;
        private final @Nullable Json scoped;
        /** Only the last is kept, since a feed meets a term under the same context again and again. */
        private volatile @Nullable Scope last;

        private record Scope(JsonContext around, JsonContext within) {}

        private Term(Json definition, UnaryOperator<String> expand) {
            Json id = definition.isObject() ? definition.get("@id") : definition;
            Json coercion = definition.get("@type");
            Json tag = definition.get("@language");
            Json container = definition.get("@container");
            Json asPrefix = definition.get("@prefix");
            List<String> containers = container == null
                    ? List.of()
                    : container.items().stream()
                            .map(Json::text)
                            .filter(each -> !each.equals("@set"))
                            .toList();
            boolean reverse = definition.get("@reverse") != null;
            iri = reverse || (id != null && id.isNull())
                    ? ""
                    : expand.apply(id == null ? definition.key() : string(id));
            type = coercion == null ? "" : expand.apply(string(coercion));
            language = tag == null || coercion != null ? null : tag.isNull() ? "" : string(tag);
            languageMap = containers.equals(List.of("@language"));
            prefix = asPrefix != null
                    ? asPrefix.text().equals("true")
                    : definition.isString() && !iri.isEmpty() && ":/?#[]@".indexOf(iri.charAt(iri.length() - 1)) >= 0;
            scoped = definition.get("@context");
            // Such a term does no harm until a document uses it.
            beyond = !(containers.isEmpty() || languageMap)
                    || (iri.startsWith("@") && !ALIASED.contains(iri))
                    || (type.startsWith("@") && !type.equals("@id") && !type.equals("@vocab"))
                    || definition.children().stream().anyMatch(entry -> !TERM_KEYS.contains(entry.key()));
        }

        /** The datatype of its values, {@code @id} or {@code @vocab} for links, or empty. */
        public String type() {
            return type;
        }

        public boolean isLanguageMap() {
            return languageMap;
        }

        /** The context for its values, or for a node of this type. */
        public JsonContext scope(JsonContext around) {
            if (scoped == null) {
                return around;
            }
            Scope known = last;
            if (known == null || !known.around.equals(around)) {
                known = new Scope(around, around.with(scoped));
                last = known;
            }
            return known.within;
        }
    }
}
