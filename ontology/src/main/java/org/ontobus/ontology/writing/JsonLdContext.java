package org.ontobus.ontology.writing;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.syntax.Escapes;
import org.ontobus.ontology.types.Property;

/**
 * The context of one event, gathered while its body is written. One name may mean different things in different places,
 * so each nested key carries a scoped context of its own.
 */
final class JsonLdContext {
    private final Map<String, Term> terms = new LinkedHashMap<>();

    /** The term under this key, or under the property's IRI if another property has the key. */
    Term term(String key, Property property) {
        Term term = terms.computeIfAbsent(key, unused -> new Term(key, property.iri()));
        return term.iri.equals(property.iri()) ? term : term(property.iri(), property);
    }

    boolean defines(String key) {
        return terms.containsKey(key);
    }

    void write(String vocabulary, StringBuilder out) {
        Escapes.quoted(vocabulary, out.append("{\"@version\":1.1,\"@vocab\":"));
        writeTerms(vocabulary, List.of(), out);
        out.append('}');
    }

    /** Writes each term, after a comma, that the vocabulary and the contexts around it would not get right. */
    private void writeTerms(String vocabulary, List<JsonLdContext> around, StringBuilder out) {
        for (Term term : terms.values()) {
            boolean inVocabulary = term.isKeyedByIri() || term.isIn(vocabulary);
            int before = out.length();
            Escapes.quoted(term.key, out.append(',')).append(':');
            int open = out.length();
            if (!inVocabulary) {
                Escapes.quoted(term.iri, out.append(",\"@id\":"));
            }
            term.writeCoercion(out);
            if (term.scope != null) {
                int scoped = out.length();
                int inner = out.append(",\"@context\":").length();
                term.scope.writeTerms(
                        vocabulary,
                        Stream.concat(around.stream(), Stream.of(this)).toList(),
                        out);
                close(out, scoped, inner);
            }
            if (out.length() == open && isShadowing(term.key, around)) {
                Escapes.quoted(term.key, out.append(",\"@id\":"));
            }
            close(out, before, open);
        }
    }

    private static boolean isShadowing(String key, List<JsonLdContext> around) {
        for (JsonLdContext outer : around) {
            if (outer.defines(key)) {
                return true;
            }
        }
        return false;
    }

    /** Makes an object of the entries written since {@code open}, or takes back its key if there are none. */
    private static void close(StringBuilder out, int key, int open) {
        if (out.length() == open) {
            out.setLength(key);
        } else {
            out.setCharAt(open, '{');
            out.append('}');
        }
    }

    /** One key at one place. */
    static final class Term {
        private final String key;
        private final String iri;
        private @Nullable Datatype coercion;
        private @Nullable JsonLdContext scope;

        private Term(String key, String iri) {
            this.key = key;
            this.iri = iri;
        }

        String key() {
            return key;
        }

        boolean isKeyedByIri() {
            return key.equals(iri);
        }

        /** Whether a bare value under this key has the datatype. The first value to ask decides. */
        boolean coerces(Datatype datatype) {
            if (coercion == null) {
                coercion = datatype;
            }
            return coercion.equals(datatype);
        }

        JsonLdContext scope() {
            if (scope == null) {
                scope = new JsonLdContext();
            }
            return scope;
        }

        private boolean isIn(String vocabulary) {
            return iri.length() == vocabulary.length() + key.length()
                    && iri.startsWith(vocabulary)
                    && iri.endsWith(key);
        }

        private void writeCoercion(StringBuilder out) {
            if (coercion == null || coercion.isPlain()) {
                return;
            }
            if (!coercion.language().isEmpty()) {
                Escapes.quoted(coercion.language(), out.append(",\"@language\":"));
            } else {
                Escapes.quoted(
                        coercion.kind() == Datatype.Kind.LINK ? "@id" : coercion.iri(), out.append(",\"@type\":"));
            }
        }
    }
}
