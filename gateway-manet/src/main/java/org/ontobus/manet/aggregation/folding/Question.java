package org.ontobus.manet.aggregation.folding;

import java.util.List;
import org.ontobus.manet.wire.Packer;
import org.ontobus.manet.wire.Unpacker;

/**
 * As much of a query as the mesh is told.
 *
 * @param type the IRI of the events' type
 * @param selector what they must meet, or empty
 * @param keys the properties that they are grouped by
 */
public record Question(String type, String selector, List<String> keys, List<Measure> measures) {
    public static final int MAX_KEYS = 4;
    public static final int MAX_MEASURES = 16;
    public static final int MAX_BYTES = 2048;

    private static final List<Fold> FOLDS = List.of(Fold.values());

    /** {@code property} is empty where events are counted. */
    public record Measure(Fold fold, String property) {}

    public byte[] toBytes() {
        return new Packer()
                .text(type)
                .text(selector)
                .list(keys, (key, out) -> out.text(key))
                .list(
                        measures,
                        (measure, out) -> out.u8(FOLDS.indexOf(measure.fold)).text(measure.property))
                .toBytes();
    }

    public static Question read(Unpacker frame) {
        Unpacker in = new Unpacker(frame.raw(Math.min(frame.remaining(), MAX_BYTES)));
        return new Question(
                in.text(),
                in.text(),
                in.list(MAX_KEYS, Unpacker::text),
                in.list(MAX_MEASURES, each -> new Measure(FOLDS.get(each.upTo(FOLDS.size() - 1)), each.text())));
    }
}
