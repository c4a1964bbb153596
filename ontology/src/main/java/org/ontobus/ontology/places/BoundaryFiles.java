package org.ontobus.ontology.places;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Report;
import org.ontobus.ontology.syntax.SchemaFile;
import org.ontobus.ontology.syntax.Stated;
import org.ontobus.ontology.syntax.Statements;

/** Loads the GeoJSON among the schema files, by the {@code ob:boundaries} statements that name it or else by its own properties. */
public final class BoundaryFiles {
    private static final Pattern COLLECTION = Pattern.compile("\"type\"\\s*+:\\s*+\"Feature(Collection)?\"");
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{([^{}]+)}");
    private static final Map<String, String> SCHEME_AND_CODE = Map.of("scheme", "code", "valueName", "value");

    private final Statements statements;
    private final Report report;
    private final Map<String, List<GeoJson.Feature>> features = new TreeMap<>();
    private final Map<String, Boundaries.Scheme> schemes = new HashMap<>();

    private BoundaryFiles(Statements statements, Report report) {
        this.statements = statements;
        this.report = report;
    }

    public static boolean isOne(SchemaFile file) {
        String text = file.text();
        return file.name().toLowerCase(Locale.ROOT).endsWith(".geojson")
                || (text.stripLeading().startsWith("{")
                        && !text.contains("\"@context\"")
                        && COLLECTION.matcher(text).find());
    }

    public static Boundaries load(List<SchemaFile> files, Statements statements, Report report) {
        BoundaryFiles loading = new BoundaryFiles(statements, report);
        files.forEach(loading::read);
        Set<String> unnamed = new TreeSet<>(loading.features.keySet());
        for (Stated statement : statements.with("ob:boundaries")) {
            String name = new SchemaFile(statement.file(), "")
                    .sibling(statements.take(statement).text());
            unnamed.remove(name);
            loading.addAsStated(statement, name);
        }
        unnamed.forEach(name -> requireNonNull(loading.features.get(name)).forEach(loading::addByProperties));
        return loading.schemes.isEmpty() ? Boundaries.NONE : new Boundaries(loading.schemes);
    }

    private void read(SchemaFile file) {
        List<GeoJson.Feature> usable = new ArrayList<>();
        features.put(file.name(), usable);
        try {
            List<GeoJson.Feature> all = file.naming(() -> GeoJson.features(file.text()));
            for (GeoJson.Feature feature : all) {
                if (feature.fault() != null) {
                    report.error(Problem.of(Code.BAD_SCHEMA, "the feature is no place: " + feature.fault())
                            .withAllowed("positions as [longitude, latitude], in degrees")
                            .in(file.name())
                            .at(feature.line()));
                } else if (feature.region() == null) {
                    report.warn(
                            Problem.of(Code.IRREGULAR_SCHEMA, "the feature has no geometry, so its codes stay unknown")
                                    .in(file.name())
                                    .at(feature.line()));
                } else {
                    usable.add(feature);
                }
            }
            if (all.stream().allMatch(feature -> feature.properties().isEmpty())) {
                report.error(Problem.of(
                                Code.BAD_SCHEMA, "the boundary file has no feature with a property to take a code from")
                        .in(file.name()));
            }
        } catch (RefusedException e) {
            e.problems().forEach(report::error);
        }
    }

    private void addByProperties(GeoJson.Feature feature) {
        feature.properties().forEach((property, value) -> {
            add(property, value, feature);
            GeoJson.Value code = feature.properties().get(SCHEME_AND_CODE.getOrDefault(property, ""));
            if (code != null) {
                add(value.text(), code, feature);
            }
        });
    }

    private void addAsStated(Stated statement, String file) {
        List<Stated> names = statements.about(statement.subject(), "ob:scheme");
        List<Stated> codes = statements.about(statement.subject(), "ob:code");
        Stream.concat(names.stream(), codes.stream()).forEach(statements::take);
        List<GeoJson.Feature> inFile = features.get(file);
        if (inFile == null) {
            report.error(statement.place(
                    Problem.of(Code.NOT_FETCHED, "no such GeoJSON file is loaded, and nothing is fetched")
                            .withFound(statement.text())));
        } else if (names.isEmpty() || codes.isEmpty()) {
            report.error(statement.place(
                    Problem.of(Code.BAD_SCHEMA, "ob:boundaries needs an ob:scheme and an ob:code beside it")));
        } else if (!inFile.isEmpty()) {
            codes.forEach(code -> addCodes(names, code, inFile));
        }
    }

    private void addCodes(List<Stated> names, Stated pattern, List<GeoJson.Feature> inFile) {
        int lacking = 0;
        for (GeoJson.Feature feature : inFile) {
            GeoJson.Value code = code(pattern.text(), feature.properties());
            if (code == null) {
                lacking++;
            } else {
                names.forEach(name -> add(name.text(), code, feature));
            }
        }
        if (lacking == inFile.size()) {
            report.error(pattern.place(Problem.of(Code.BAD_SCHEMA, "no feature has the property that ob:code names")
                    .withFound(pattern.text())
                    .withAllowed(String.join(
                            ", ", new TreeSet<>(inFile.get(0).properties().keySet())))));
        } else if (lacking > 0) {
            report.warn(pattern.place(Problem.of(
                            Code.IRREGULAR_SCHEMA,
                            lacking + " of " + inFile.size() + " features lack the property that ob:code names")
                    .withFound(pattern.text())));
        }
    }

    /** The pattern is the name of a property, or text with such names in braces. */
    private static GeoJson.@Nullable Value code(String pattern, Map<String, GeoJson.Value> properties) {
        Matcher names = PLACEHOLDER.matcher(pattern);
        if (!names.find()) {
            return properties.get(pattern);
        }
        if (!names.reset().results().allMatch(name -> properties.containsKey(name.group(1)))) {
            return null;
        }
        return new GeoJson.Value(
                names.replaceAll(name -> Matcher.quoteReplacement(
                        requireNonNull(properties.get(name.group(1))).text())),
                false);
    }

    private void add(String scheme, GeoJson.Value code, GeoJson.Feature feature) {
        Boundaries.Scheme known = schemes.computeIfAbsent(
                Boundaries.key(scheme), unused -> new Boundaries.Scheme(new HashMap<>(), new HashMap<>()));
        (code.number() ? known.byNumber() : known.byText())
                .computeIfAbsent(code.text(), unused -> new ArrayList<>(1))
                .add(requireNonNull(feature.region()));
    }
}
