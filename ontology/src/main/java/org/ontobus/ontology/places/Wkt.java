package org.ontobus.ontology.places;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import org.ontobus.ontology.geometry.Region;

/**
 * Well-known text, also as GeoSPARQL and PostGIS prefix it. JTS' reader would refuse the single brackets that
 * published polygons have, and recurses without a bound.
 */
final class Wkt {
    private static final Pattern START = Pattern.compile(
            "(?:<([^<>]*+)>\\s*+|SRID=(\\d++);\\s*+)?(?=[a-z]++\\s*+(?:ZM|Z|M)?\\s*+(?:\\(|EMPTY))",
            Pattern.CASE_INSENSITIVE);

    private final Cursor cursor;
    private final boolean latitudeFirst;

    private Wkt(Cursor cursor, boolean latitudeFirst) {
        this.cursor = cursor;
        this.latitudeFirst = latitudeFirst;
    }

    static boolean looksLike(String text) {
        return !Character.isDigit(text.charAt(0)) && START.matcher(text).lookingAt();
    }

    static Region read(String text) {
        Matcher start = START.matcher(text);
        int prefix = start.lookingAt() ? start.end() : 0;
        String system = start.group(1) != null ? start.group(1) : start.group(2);
        // PostGIS puts longitude first whatever the system says.
        boolean latitudeFirst = system != null && Systems.isLatitudeFirst(system) && start.group(1) != null;
        Cursor cursor = new Cursor(" ".repeat(prefix) + text.substring(prefix));
        List<Region> regions = new Wkt(cursor, latitudeFirst).geometry(0);
        cursor.end();
        return Region.union(regions);
    }

    private List<Region> geometry(int depth) {
        String type = cursor.word().replaceFirst("(ZM|Z|M)$", "");
        String next = cursor.word();
        if ((next.matches("ZM|Z|M") ? cursor.word() : next).equals("EMPTY")) {
            return List.of();
        }
        if (!type.equals("GEOMETRYCOLLECTION")) {
            return List.of(nesting(depth).as(type));
        }
        open(depth);
        List<Region> members = new ArrayList<>();
        do {
            members.addAll(geometry(depth + 1));
        } while (cursor.take(','));
        cursor.expect(')');
        return members;
    }

    private Nesting nesting(int depth) {
        open(depth);
        boolean nested = cursor.isAt('(');
        List<Nesting> lists = new ArrayList<>();
        DoubleStream.Builder positions = DoubleStream.builder();
        do {
            if (nested) {
                lists.add(nesting(depth + 1));
            } else {
                position(positions);
            }
        } while (cursor.take(','));
        cursor.expect(')');
        return new Nesting(positions.build().toArray(), lists);
    }

    private void position(DoubleStream.Builder positions) {
        double first = cursor.number();
        double second = cursor.number();
        positions.add(latitudeFirst ? second : first).add(latitudeFirst ? first : second);
        // A height and a measure may follow.
        for (int i = 0; i < 2 && cursor.isAtNumber(); i++) {
            cursor.number();
        }
    }

    private void open(int depth) {
        if (depth > Nesting.MAX_DEPTH) {
            throw Nesting.tooDeep();
        }
        cursor.expect('(');
    }
}
