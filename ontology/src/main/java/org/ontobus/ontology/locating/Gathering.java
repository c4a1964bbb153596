package org.ontobus.ontology.locating;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.geometry.BadPlace;
import org.ontobus.ontology.geometry.Region;
import org.ontobus.ontology.places.Boundaries;
import org.ontobus.ontology.places.Notation;
import org.ontobus.ontology.types.Property;

/** Collects the places in a field, which it knows by their names. */
final class Gathering {
    private enum Kind {
        LATITUDE,
        LONGITUDE,
        GEOMETRY,
        GEOCODE,
        OTHER
    }

    private static final Map<String, Kind> KINDS = Map.ofEntries(
            Map.entry("lat", Kind.LATITUDE),
            Map.entry("latitude", Kind.LATITUDE),
            Map.entry("lon", Kind.LONGITUDE),
            Map.entry("lng", Kind.LONGITUDE),
            Map.entry("long", Kind.LONGITUDE),
            Map.entry("longitude", Kind.LONGITUDE),
            Map.entry("polygon", Kind.GEOMETRY),
            Map.entry("circle", Kind.GEOMETRY),
            Map.entry("wkt", Kind.GEOMETRY),
            Map.entry("aswkt", Kind.GEOMETRY),
            Map.entry("asgeojson", Kind.GEOMETRY),
            Map.entry("geocode", Kind.GEOCODE));

    private final Boundaries boundaries;
    private final List<Region> regions = new ArrayList<>();
    private final List<String> doubts = new ArrayList<>();

    Gathering(Boundaries boundaries) {
        this.boundaries = boundaries;
    }

    Whereabouts all(Field field) {
        if (field.isNode() && kind(field) == Kind.GEOCODE) {
            geocodes(List.of(field));
        } else if (field.isNode()) {
            node(field);
        }
        if (regions.isEmpty() && doubts.isEmpty()) {
            geometry(field);
        }
        if (regions.isEmpty() && doubts.isEmpty()) {
            return Whereabouts.unknown(
                    name(field) + (field.isNode() ? " has no coordinates, polygon, circle or geocode" : " is empty"));
        }
        String more = doubts.size() > 1 ? " (and " + (doubts.size() - 1) + " more)" : "";
        return new Whereabouts(
                regions.isEmpty() ? null : Region.union(regions), doubts.isEmpty() ? null : doubts.get(0) + more);
    }

    private void node(Field node) {
        Map<Kind, List<Field>> children = new EnumMap<>(Kind.class);
        for (Field child : node.children()) {
            Kind kind = child.role() == Field.Role.FLATTENED ? Kind.OTHER : kind(child);
            if (kind != Kind.OTHER || child.isNode()) {
                children.computeIfAbsent(kind, unused -> new ArrayList<>()).add(child);
            }
        }
        Gathering drawn = new Gathering(boundaries);
        for (Field shape : children.getOrDefault(Kind.GEOMETRY, List.of())) {
            if (shape.isNode() && shape.valueField() == null) {
                drawn.node(shape);
            } else {
                drawn.geometry(shape);
            }
        }
        // Geocodes beside a drawn area name the districts that it touches, so they only stand in for one that is
        // lacking.
        boolean isDrawn = drawn.doubts.isEmpty() && drawn.regions.stream().anyMatch(Region::hasArea);
        regions.addAll(drawn.regions);
        int before = doubts.size();
        if (isDrawn || !geocodes(children.getOrDefault(Kind.GEOCODE, List.of()))) {
            doubts.addAll(before, drawn.doubts);
        }
        points(node, children.getOrDefault(Kind.LATITUDE, List.of()), children.getOrDefault(Kind.LONGITUDE, List.of()));
        children.getOrDefault(Kind.OTHER, List.of()).forEach(this::node);
    }

    private void geometry(Field field) {
        Field value = field.valueField();
        if (value != null && !value.trimmed().isEmpty()) {
            try {
                regions.add(Notation.read(value.trimmed(), boundaries));
            } catch (BadPlace e) {
                doubts.add(name(field) + " is unreadable: " + e.reason());
            }
        }
    }

    private void points(Field node, List<Field> latitudes, List<Field> longitudes) {
        if (latitudes.isEmpty() || longitudes.isEmpty()) {
            return;
        }
        if (latitudes.size() != longitudes.size()) {
            doubts.add(
                    name(node) + " has " + latitudes.size() + " latitudes, but " + longitudes.size() + " longitudes");
            return;
        }
        for (int i = 0; i < latitudes.size(); i++) {
            try {
                regions.add(Region.circle(degrees(latitudes.get(i)), degrees(longitudes.get(i)), 0));
            } catch (BadPlace e) {
                doubts.add("the coordinates of " + name(node) + " are unreadable: " + e.reason());
            }
        }
    }

    /** Adds those that are known, and tells whether that is enough: each scheme names the same area, so one whole scheme is. */
    private boolean geocodes(List<Field> geocodes) {
        Map<String, List<String>> unknown = new LinkedHashMap<>();
        for (Field geocode : geocodes) {
            String scheme = text(geocode, "valueName", "scheme");
            String code = text(geocode, "value", "code");
            if (!code.isEmpty()) {
                List<String> ofScheme = unknown.computeIfAbsent(scheme, unused -> new ArrayList<>());
                try {
                    regions.add(boundaries.region(scheme, code));
                } catch (BadPlace e) {
                    ofScheme.add(e.reason());
                }
            }
        }
        if (unknown.values().stream().anyMatch(List::isEmpty)) {
            return true;
        }
        // What is missing from a loaded scheme says more than the schemes that nobody loaded.
        boolean anyLoaded = unknown.keySet().stream().anyMatch(boundaries::hasScheme);
        unknown.forEach(
                (scheme, reasons) -> doubts.addAll(!anyLoaded || boundaries.hasScheme(scheme) ? reasons : List.of()));
        return false;
    }

    private static double degrees(Field field) {
        Field value = field.valueField();
        return Notation.degrees(value != null ? value.trimmed() : text(field, "value", "degrees"));
    }

    private static String text(Field node, String name, String otherName) {
        for (Field child : node.children()) {
            if (child.property().name().equals(name) || child.property().name().equals(otherName)) {
                return child.stringValue();
            }
        }
        return "";
    }

    private static Kind kind(Field field) {
        Property property = field.property();
        Kind kind = KINDS.get(property.name().toLowerCase(Locale.ROOT));
        if (kind == null && property.facts().terms().size() > 1) {
            kind = property.names()
                    .map(name -> KINDS.get(name.toLowerCase(Locale.ROOT)))
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse(null);
        }
        return kind != null
                ? kind
                : !field.isNode() && field.datatype().iri().endsWith("#wktLiteral") ? Kind.GEOMETRY : Kind.OTHER;
    }

    private static String name(Field field) {
        return field.property().name() + (field.line() > 0 ? " on line " + field.line() : "");
    }
}
