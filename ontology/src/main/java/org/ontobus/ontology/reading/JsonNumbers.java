package org.ontobus.ontology.reading;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.types.Member;
import org.ontobus.ontology.types.Property;

/** JSON has one kind of number, which writers spell as they please: 5 may come as 5.0, and 0.00001 as 1e-05. */
final class JsonNumbers {
    static final Datatype INTEGER = Datatype.of(Names.XSD_TYPES + "integer");
    static final Datatype DOUBLE = Datatype.of(Names.XSD_TYPES + "double");
    static final Datatype BOOLEAN = Datatype.of(Names.XSD_TYPES + "boolean");

    /** Beyond this, writing a number out would be slow, and it is left to be refused. */
    private static final int MAX_SCALE = 400;

    private JsonNumbers() {}

    static boolean isInteger(String number) {
        for (int i = 0; i < number.length(); i++) {
            char c = number.charAt(i);
            if (c > '9' || c == '.') {
                return false;
            }
        }
        return true;
    }

    /** The same number as this kind of datatype spells it, if it can; else as it is written. */
    static String spelled(String number, Datatype.Kind kind) {
        boolean exponent = number.indexOf('e') >= 0 || number.indexOf('E') >= 0;
        if (!((kind == Datatype.Kind.INTEGER && !isInteger(number)) || (kind == Datatype.Kind.DECIMAL && exponent))) {
            return number;
        }
        try {
            BigDecimal value = new BigDecimal(number).stripTrailingZeros();
            boolean fits = Math.abs((long) value.scale()) <= MAX_SCALE
                    && (kind == Datatype.Kind.DECIMAL || value.scale() <= 0);
            return fits ? value.toPlainString() : number;
        } catch (NumberFormatException | ArithmeticException beyondAnyScale) {
            return number;
        }
    }

    /** The kind of value that the schemas give the member, or the text beside its attributes; null if they give none. */
    static Datatype.@Nullable Kind kindOf(Member member) {
        Member text = member.valueTypes().isEmpty() ? member.shape().member(Property.VALUE) : member;
        return text == null || text.valueTypes().isEmpty()
                ? null
                : text.valueTypes().get(0).datatype().kind();
    }
}
