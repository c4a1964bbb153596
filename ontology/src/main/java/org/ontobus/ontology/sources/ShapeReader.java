package org.ontobus.ontology.sources;

import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.xerces.xs.XSSimpleTypeDefinition;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.Declaration;
import org.ontobus.ontology.constraints.TypeName;
import org.ontobus.ontology.constraints.ValueType;
import org.ontobus.ontology.constraints.Wildcard;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Report;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.Stated;
import org.ontobus.ontology.syntax.Statements;

/** Reads the shapes of source documents, as {@link ShapeWriter} prints them and people edit them. */
public final class ShapeReader {
    private static final Pattern TYPE_NAME = Pattern.compile("(?:\\{(.*)})?([^{}]*)", Pattern.DOTALL);
    static final int MAX_NESTING = 200;

    private final Statements statements;
    private final Report report;
    private final ValueShapeReader values = new ValueShapeReader();
    private final Map<Description.Key, Form> forms = new LinkedHashMap<>();
    private final Map<Form, Stated> origins = new HashMap<>();
    private final Set<Problem> reported = new HashSet<>();

    /** Forms are filled from a queue, because schemas recurse further than a stack would. */
    private final Deque<Runnable> unfilled = new ArrayDeque<>();

    private ShapeReader(Statements statements, Report report) {
        this.statements = statements;
        this.report = report;
    }

    /** Takes the statements of all source shapes, and gives the roots by the statements that mark them. */
    public record Shapes(Map<Stated, SourceSchema.Root> roots, List<Form> forms) {}

    /** Throws a {@link RefusedException} with every mistake that it finds, each at its line. */
    public static Shapes read(Statements statements, Report report) {
        return new ShapeReader(statements, report).read();
    }

    private Shapes read() {
        statements.with("ob:xmlNamespace").stream()
                .filter(each -> Names.stemOf(each.subject().toString())
                        .equals(each.subject().toString()))
                .forEach(statements::take);
        Map<Stated, Part.Item> elements = new LinkedHashMap<>();
        for (Stated typing : statements.typings("ob:RootElement")) {
            reporting(() -> elements.put(typing, root(new Description(typing.subject(), typing, statements))));
        }
        // A shape that an edit has left unused is still no shape for events.
        for (Stated typing : statements.typings("ob:SourceShape")) {
            Description shape = new Description(typing.subject(), typing, statements);
            reporting(() -> {
                if (ValueShapeReader.describesValue(shape)) {
                    values.whole(shape);
                } else {
                    form(shape);
                }
            });
        }
        while (!unfilled.isEmpty()) {
            reporting(unfilled.remove());
        }
        report.refuseOnErrors();
        FormChecks checks = new FormChecks(origins);
        forms.values().forEach(checks::checkFinite);
        forms.values().forEach(form -> reporting(() -> checks.checkCoherent(form)));
        report.refuseOnErrors();

        Map<Stated, SourceSchema.Root> roots = new LinkedHashMap<>();
        elements.forEach(
                (typing, element) -> roots.put(typing, new SourceSchema.Root(withOwnType(element), List.of())));
        return new Shapes(roots, List.copyOf(forms.values()));
    }

    private void reporting(Runnable work) {
        try {
            work.run();
        } catch (RefusedException e) {
            e.problems().stream().filter(reported::add).forEach(report::error);
        }
    }

    private Part.Item root(Description shape) {
        Part.Name name = name(shape, shape.node, shape.origin, true, false);
        boolean anything =
                shape.peek("sh:node").stream().anyMatch(link -> link.text().equals(Names.CORE + "Anything"));
        Part.Holding holding = holding(shape, anything ? null : form(shape), null);
        if (anything) {
            shape.one("sh:node");
            shape.finish();
        }
        return new Part.Item(name, Part.Place.IN_ORDER, 1, 1, holding, () -> "");
    }

    /** A root that adds nothing to the shape that it names has that very type, and so its variants. */
    private static Part.Item withOwnType(Part.Item root) {
        Part.Holding holding = root.holding();
        Form form = holding.form();
        if (form == null
                || !form.extension
                || !form.parts.isEmpty()
                || form.mixed
                || form.text != null
                || form.anyAttribute != null) {
            return root;
        }
        return new Part.Item(
                root.name(),
                root.place(),
                1,
                1,
                new Part.Holding(form.base, null, holding.fallback(), holding.fixed(), holding.nillable()),
                root.documentation());
    }

    private Form form(Description shape) {
        return forms.computeIfAbsent(shape.key(), unused -> {
            Form form = new Form(shape.node.toString());
            origins.put(form, shape.peek("rdf:type").stream().findFirst().orElse(shape.origin));
            unfilled.add(() -> fill(form, shape));
            return form;
        });
    }

    private void fill(Form form, Description shape) {
        Stated typeName = shape.one("ob:xsiType");
        if (typeName != null) {
            Matcher parts = TYPE_NAME.matcher(typeName.text());
            if (!parts.matches() || !Names.isName(parts.group(2))) {
                throw Description.badValue(typeName, "\"{namespace}Name\", or \"Name\"");
            }
            form.typeName = new TypeName(Objects.requireNonNullElse(parts.group(1), ""), parts.group(2));
        }
        form.isAbstract = shape.flag("ob:abstract", false);
        form.mixed = shape.flag("ob:mixed", false);
        Stated anyAttribute = shape.one("ob:anyAttribute");
        form.anyAttribute = anyAttribute == null ? null : wildcard(shape, anyAttribute);
        Stated base = shape.one("ob:extends", "ob:restricts");
        base = base != null
                ? base
                : shape.all("sh:node").stream()
                        .filter(link -> isGroupName(shape, link))
                        .findFirst()
                        .orElse(null);
        if (base != null) {
            form.base = group(shape, base);
            form.extension = !base.predicate().equals("ob:restricts");
        }
        form.parts.addAll(new Scope(form, true, true, 0).within(shape, true).parts(shape, base));
        shape.flag("sh:closed", true);
        shape.finish();
    }

    private static boolean isGroupName(Description shape, Stated link) {
        return link.predicate().equals("sh:node")
                && link.object().isURI()
                && !shape.follow(link).has("sh:path");
    }

    private Form group(Description shape, Stated link) {
        Description target = shape.follow(link);
        if (ValueShapeReader.describesValue(target)) {
            throw Description.mistake(
                    link, link.predicate() + " names the shape of a value, where one with properties is needed");
        }
        return form(target);
    }

    private Part.Name name(Description shape, Node term, Stated place, boolean byDefault, boolean overridable) {
        String iri = term.isURI() ? term.getURI() : "";
        String stem = Names.stemOf(iri);
        if (!Names.isName(iri.substring(stem.length()))) {
            throw Description.mistake(
                    place,
                    Problem.of(Code.BAD_SCHEMA, "an element or attribute needs an IRI that ends in its XML name")
                            .withFound(term.isBlank() ? "[ ... ]" : term.toString()));
        }
        boolean qualified = overridable ? shape.flag("ob:qualified", byDefault) : byDefault;
        Stated stated = shape.one("ob:xmlNamespace");
        if (stated == null && qualified) {
            stated = statements.about(NodeFactory.createURI(stem), "ob:xmlNamespace").stream()
                    .filter(each -> each.file().equals(place.file()))
                    .findFirst()
                    .orElse(null);
        }
        return new Part.Name(
                stated != null ? ValueShapeReader.lexical(stated) : qualified ? Namespaces.of(stem) : "", iri);
    }

    private static Part.Holding holding(
            Description shape, @Nullable Form form, @Nullable XSSimpleTypeDefinition value) {
        Stated fallback = shape.one("sh:defaultValue", "sh:hasValue");
        boolean fixed = shape.flag("ob:fixed", shape.has("sh:hasValue"));
        if (fixed && fallback == null) {
            throw Description.mistake(shape.peek("ob:fixed").get(0), "ob:fixed needs the value, in sh:defaultValue");
        }
        String text = fallback == null ? null : ValueShapeReader.lexical(fallback);
        if (fallback != null && text != null && value != null && new ValueType(value).check(text) == null) {
            throw Description.badValue(fallback, new ValueType(value).toString());
        }
        return new Part.Holding(form, value, text, fixed, shape.flag("ob:nillable", false));
    }

    private static Wildcard wildcard(Description shape, Stated statement) {
        if (statement.object().isLiteral()) {
            if (!statement.isTrue()) {
                throw Description.badValue(statement, "true, a list of namespaces, [ ob:except ( ... ) ]");
            }
            return Wildcard.ANY;
        }
        Stated except = statement.object().isBlank() ? shape.follow(statement).one("ob:except") : null;
        return new Wildcard(
                shape.items(except != null ? except : statement).stream()
                        .map(ValueShapeReader::lexical)
                        .collect(Collectors.toUnmodifiableSet()),
                except != null);
    }

    private static int count(@Nullable Stated statement, int otherwise) {
        if (statement == null) {
            return otherwise;
        }
        if (statement.predicate().equals("ob:maxOccurs") && statement.text().equals("unbounded")) {
            return Declaration.UNBOUNDED;
        }
        if (!statement.text().matches("\\+?\\d{1,18}")) {
            throw Description.badValue(statement, "a whole number, 0 or more");
        }
        return (int) Math.min(Long.parseLong(statement.text()), Declaration.UNBOUNDED);
    }

    private static BigDecimal order(Description part) {
        Stated order = part.one("sh:order");
        if (order != null && !order.text().matches("[+-]?\\d*\\.?\\d+")) {
            throw Description.badValue(order, "a number");
        }
        return order == null ? BigDecimal.valueOf(Long.MAX_VALUE) : new BigDecimal(order.text());
    }

    /** The parts of one form, at some depth of its groups. */
    private final class Scope {
        private final Form form;
        private final boolean qualified;
        /** False within a group that has no {@code sh:order}. */
        private final boolean inOrder;

        private final int depth;

        Scope(Form form, boolean qualified, boolean inOrder, int depth) {
            this.inOrder = inOrder;
            this.form = form;
            this.qualified = qualified;
            this.depth = depth;
        }

        Scope within(Description shape, boolean ordered) {
            if (depth > MAX_NESTING) {
                throw Description.mistake(shape.origin, "the group includes itself, or is nested too deeply");
            }
            return new Scope(form, shape.flag("ob:qualified", qualified), ordered, depth + 1);
        }

        /** The named groups, the attributes, the parts in their order, and then those that have none. */
        List<Part> parts(Description shape, @Nullable Stated base) {
            List<Part> parts = new ArrayList<>();
            List<Description> listed = new ArrayList<>();
            for (Stated link : shape.all("sh:property", "sh:node", "ob:part")) {
                if (!isGroupName(shape, link)) {
                    listed.add(shape.follow(link));
                } else if (!link.equals(base)) {
                    parts.add(new Part.Include(group(shape, link), 1, 1));
                }
            }
            listed.forEach(ShapeReader::order);
            listed.sort(Comparator.comparing((Description part) -> !part.has("ob:attribute"))
                    .thenComparing(ShapeReader::order));
            listed.forEach(part -> reporting(() -> add(part, inOrder && part.has("sh:order"), parts)));
            for (Stated choice : shape.all("sh:or", "sh:xone")) {
                List<Part> branches = new ArrayList<>();
                shape.items(choice).forEach(branch -> reporting(() -> add(shape.follow(branch), inOrder, branches)));
                parts.add(new Part.Group(true, branches, 1, 1));
            }
            return parts;
        }

        private void add(Description shape, boolean ordered, List<Part> parts) {
            Stated path = shape.one("sh:path");
            if (path == null && shape.origin.predicate().equals("sh:property")) {
                throw Description.mistake(shape.origin, "the property shape has no sh:path");
            }
            if (path == null && shape.node.isURI()) {
                parts.add(new Part.Include(
                        group(
                                shape,
                                new Stated(
                                        shape.node,
                                        shape.origin.predicate(),
                                        shape.node,
                                        shape.origin.file(),
                                        shape.origin.line())),
                        1,
                        1));
                return;
            }
            if (path == null) {
                parts.add(checked(compound(shape, ordered), shape));
            } else if (path.text().equals(Names.RDF_SYNTAX + "value")) {
                form.text = values.read(shape, null);
                shape.all("sh:minCount", "sh:maxCount");
            } else {
                parts.add(checked(item(shape, path, ordered), shape));
            }
            shape.finish();
        }

        private Part compound(Description shape, boolean ordered) {
            int min = count(shape.one("ob:minOccurs"), 1);
            int max = count(shape.one("ob:maxOccurs"), 1);
            Stated any = shape.one("ob:anyElement");
            return any != null
                    ? new Part.Any(wildcard(shape, any), min, max)
                    : new Part.Group(false, within(shape, ordered).parts(shape, null), min, max);
        }

        private Part item(Description shape, Stated path, boolean ordered) {
            boolean attribute = shape.flag("ob:attribute", false);
            Part.Name name = name(
                    shape,
                    path.object(),
                    path,
                    attribute ? Namespaces.isQualifiedAttribute(path.text()) : qualified,
                    true);
            int min = count(shape.one("sh:minCount", "ob:minOccurs"), shape.has("sh:hasValue") ? 1 : 0);
            int max = count(shape.one("sh:maxCount", "ob:maxOccurs"), attribute ? 1 : Declaration.UNBOUNDED);
            Form nested = null;
            XSSimpleTypeDefinition value = null;
            if (attribute
                    && (max > 1 || (shape.has("sh:node", "ob:node") && !ValueShapeReader.describesValue(shape)))) {
                throw Description.mistake(path, "an attribute holds one value, and no properties");
            }
            if (attribute || ValueShapeReader.describesValue(shape) || shape.has("sh:hasValue")) {
                value = values.read(shape, null);
            } else {
                Stated link = shape.one("sh:node", "ob:node");
                nested = link == null || link.text().equals(Names.CORE + "Anything") ? null : group(shape, link);
            }
            Part.Place place = attribute ? Part.Place.ATTRIBUTE : ordered ? Part.Place.IN_ORDER : Part.Place.ANYWHERE;
            return new Part.Item(name, place, min, max, holding(shape, nested, value), () -> "");
        }

        private Part checked(Part part, Description shape) {
            if (part.min() > part.max()) {
                throw Description.mistake(
                        shape.peek("sh:minCount", "ob:minOccurs", "sh:maxCount", "ob:maxOccurs")
                                .get(0),
                        "it must occur at least " + part.min() + " and at most " + part.max()
                                + " times, which nothing does");
            }
            return part;
        }
    }
}
