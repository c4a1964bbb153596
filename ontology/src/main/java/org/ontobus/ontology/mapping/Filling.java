package org.ontobus.ontology.mapping;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import javax.xml.XMLConstants;
import org.apache.jena.langtagx.LangTagX;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.constraints.Declaration;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.Spelling;
import org.ontobus.ontology.reading.Assembly;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.Text;
import org.ontobus.ontology.types.Member;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.types.Shape;
import org.ontobus.ontology.xpath.Located;

/** Works out the fields that blocks give for the items of one source event. Used by one thread. */
final class Filling {
    private static final Pattern LANGUAGE = Pattern.compile("[a-zA-Z]{1,8}(?:-[a-zA-Z0-9]{1,8}){0,16}");

    private static final MathContext SURE_DIGITS = new MathContext(15);

    private final Source source;
    private final Assembly assembly;
    private final boolean takesAny;

    /** How many values have come from the source, as against constants. */
    int taken;

    Filling(Source source) {
        this(source, false);
    }

    /** With {@code takesAny}, a property that has one value may be given several, of which the caller chooses. */
    Filling(Source source, boolean takesAny) {
        this.takesAny = takesAny;
        this.source = source;
        this.assembly = new Assembly(source.reading);
    }

    List<Field> fields(Block block, Located item, String language) {
        List<Field> fields = new ArrayList<>();
        fill(block, item, language, fields);
        return fields;
    }

    /** The language of an item's text, which is that of the block around unless the block finds one. */
    String language(Block block, Located item, String around) {
        Expression expression = block.language();
        String tag = expression == null ? "" : expression.text(item, source);
        if (expression != null && !tag.isEmpty() && !LANGUAGE.matcher(tag).matches()) {
            source.fail(
                    expression.statement,
                    Problem.of(Code.MAPPING_FAILED, "gives no language tag").withFound(tag),
                    item);
            return around;
        }
        return tag.isEmpty() ? around : LangTagX.formatLanguageTag(tag);
    }

    /** The IRI that the block mints for an item, or else empty. */
    String iri(Block block, Located item) {
        Expression expression = block.iri();
        String iri = expression == null ? "" : expression.text(item, source);
        if (expression != null && !iri.isEmpty() && !Names.hasScheme(iri)) {
            source.fail(
                    expression.statement,
                    Problem.of(Code.MAPPING_FAILED, "gives no IRI")
                            .withFound(iri)
                            .withAllowed("an IRI with a scheme, such as urn: or https:"),
                    item);
            return "";
        }
        taken += iri.isEmpty() ? 0 : 1;
        return Names.escape(iri);
    }

    Field node(Property property, String iri, List<Field> fields, Shape shape, Located item) {
        return assembly.node(property, iri, fields, shape, item.field().line());
    }

    private void fill(Block block, Located item, String language, List<Field> fields) {
        for (Block.Part part : block.parts()) {
            if (part instanceof Block.Constant constant) {
                source.reading.enter(constant.member().key(), 0);
                add(constant.member(), value(constant.member(), constant.literal(), "", item), block, fields);
                source.reading.leave();
            } else if (part instanceof Block.Selected selected) {
                source.reading.enter(selected.member().key(), 0);
                selected(selected, block, item, language, fields);
                source.reading.leave();
            } else if (part instanceof Block.Referring referring) {
                source.reading.enter(referring.member().key(), 0);
                referring(referring, block, item, fields);
                source.reading.leave();
            } else if (part instanceof Block.Nested nested) {
                source.reading.enter(nested.member().key(), 0);
                nested(nested, block, item, language, fields);
                source.reading.leave();
            } else {
                Block with = ((Block.With) part).block();
                for (Located other : with.items(item, source)) {
                    if (with.admits(other, source)) {
                        fill(with, other, language(with, other, language), fields);
                    }
                }
            }
        }
    }

    private void selected(Block.Selected part, Block block, Located item, String language, List<Field> fields) {
        Member member = part.member();
        Block.Codes codes = part.codes();
        int before = fields.size();
        for (Located found : part.select().select(item, source)) {
            Field field = codes == null ? copied(part, found, language) : translated(part, codes, found, language);
            if (field != null) {
                add(member, field, block, fields);
            }
        }
        taken += fields.size() - before;
        if (fields.size() == before && codes != null && codes.otherwise() != null) {
            add(member, value(member, codes.otherwise(), language, item), block, fields);
        }
    }

    private @Nullable Field translated(Block.Selected part, Block.Codes codes, Located found, String language) {
        String code = Expression.textOf(found.field());
        Block.Literal meaning = codes.meanings().get(code);
        meaning = meaning != null || code.isEmpty() ? meaning : byValue(codes, found.field());
        if (meaning == null && !code.isEmpty()) {
            source.fail(
                    part.select().statement,
                    Problem.of(Code.MAPPING_FAILED, "has no such code")
                            .withFound(code)
                            .withAllowed(Spelling.nearest(code, codes.meanings().keySet())),
                    found);
        }
        return meaning == null ? null : value(part.member(), meaning, language, found);
    }

    /** A typed code has several spellings, such as {@code 1} and {@code true}, or {@code 7} and {@code 07}. */
    private static Block.@Nullable Literal byValue(Block.Codes codes, Field field) {
        Field value = field.valueField();
        for (Map.Entry<String, Block.Literal> code : codes.meanings().entrySet()) {
            if (value != null && Assembly.spells(code.getKey(), value)) {
                return code.getValue();
            }
        }
        return codes.otherwise();
    }

    /** Binary arithmetic leaves noise in the last digits: 46.4 degrees Fahrenheit would be 7.999999999999999 Celsius. */
    private static String rounded(String number) {
        if (number.length() <= SURE_DIGITS.getPrecision() || number.contains("E")) {
            return number;
        }
        return new BigDecimal(number).round(SURE_DIGITS).stripTrailingZeros().toPlainString();
    }

    private @Nullable Field copied(Block.Selected part, Located found, String language) {
        Member member = part.member();
        Field field = found.field();
        boolean wantsText =
                member.shape().isValue() || member.property().facts().tagged();
        if (field.isNode()
                && !wantsText
                && (field.valueField() == null || !member.shape().members().isEmpty())) {
            return Field.node(member.property(), field.lexical(), field.children(), field.line());
        }
        Field value = field.valueField();
        String text = Expression.textOf(field);
        Datatype datatype =
                value == null || !text.equals(Text.trim(value.lexical())) ? Datatype.UNTYPED : value.datatype();
        boolean computed = datatype.kind() == Datatype.Kind.FLOATING
                && field.property().equals(Property.VALUE)
                && field.role() == Field.Role.ELEMENT;
        text = computed ? rounded(text) : text;
        if (computed && text.equals("NaN")) {
            source.fail(part.select().statement, "computes NaN, which is no number", found);
            return null;
        }
        return text.isEmpty()
                ? null
                : value(member, new Block.Literal(datatype, text), ownLanguage(field, language), found);
    }

    private void nested(Block.Nested part, Block around, Located at, String language, List<Field> fields) {
        Block block = part.block();
        Member member = part.member();
        for (Located item : block.items(at, source)) {
            if (block.admits(item, source)) {
                String iri = iri(block, item);
                List<Field> held = fields(block, item, language(block, item, language));
                if (!held.isEmpty()) {
                    add(member, node(member.property(), iri, held, block.shape(), item), around, fields);
                } else if (!iri.isEmpty()) {
                    add(member, value(member, new Block.Literal(Datatype.LINK, iri), "", item), around, fields);
                }
            }
        }
    }

    private void referring(Block.Referring part, Block around, Located at, List<Field> fields) {
        Reference reference = part.reference();
        for (Located item : reference.block().items(at, source)) {
            String id = reference.block().admits(item, source) ? reference.id(item, source) : null;
            if (id != null) {
                taken++;
                add(
                        part.member(),
                        value(part.member(), new Block.Literal(Datatype.LINK, id), "", item),
                        around,
                        fields);
            }
        }
    }

    private void add(Member member, Field field, Block block, List<Field> fields) {
        if (!member.repeats() && !takesAny) {
            for (Field earlier : fields) {
                if (earlier.property().equals(member.property())) {
                    source.reading.violation(
                            Problem.of(Code.TOO_MANY, "the mapping gives a second value to a property that has one")
                                    .withFound(field.stringValue()),
                            field.line());
                    break;
                }
            }
        }
        fields.add(assembly.typed(field, block.shape()));
    }

    private static Field value(Member member, Block.Literal literal, String language, Located from) {
        Datatype datatype = literal.datatype();
        if (member.property().facts().tagged() && datatype.language().isEmpty()) {
            datatype = language.isEmpty() ? Datatype.STRING : Datatype.tagged(language);
        }
        Declaration declaration = member.declaration();
        Field.Role role = member.property().equals(Property.VALUE)
                ? Field.Role.TEXT
                : declaration != null && declaration.attribute() ? Field.Role.ATTRIBUTE : Field.Role.ELEMENT;
        return Field.value(
                member.property(), role, datatype, literal.text(), from.field().line());
    }

    private static String ownLanguage(Field field, String around) {
        for (Field child : field.children()) {
            if (child.property().name().equals("lang")
                    && child.property().namespace().startsWith(XMLConstants.XML_NS_URI)
                    && LANGUAGE.matcher(child.trimmed()).matches()) {
                return LangTagX.formatLanguageTag(child.trimmed());
            }
        }
        return around;
    }
}
