package org.ontobus.ontology.saxon;

import java.math.BigDecimal;
import java.util.List;
import java.util.function.ToDoubleFunction;
import net.sf.saxon.om.GroundedValue;
import net.sf.saxon.om.Item;
import net.sf.saxon.om.LazySequence;
import net.sf.saxon.om.Sequence;
import net.sf.saxon.om.SequenceIterator;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.value.Base64BinaryValue;
import net.sf.saxon.value.BigDecimalValue;
import net.sf.saxon.value.BigIntegerValue;
import net.sf.saxon.value.HexBinaryValue;
import net.sf.saxon.value.NumericValue;
import net.sf.saxon.value.QNameValue;
import net.sf.saxon.value.StringValue;
import org.ontobus.ontology.work.Budget;
import org.ontobus.ontology.work.Texts;
import org.ontobus.ontology.xpath.Expr;

/** Pays for each item of a sequence, by its size, as it is taken. So what Saxon never asks for is free. */
final class Meter {
    private static final int ITEM = 4;

    private static final WorkFunction AROUND = new WorkFunction("meter") {
        @Override
        Sequence apply(Sequence[] arguments, EventTree tree) throws XPathException {
            tree.budget.spend(2L * Budget.OBJECT + number(arguments[1]));
            long times = number(arguments[2]);
            return paying(arguments[0], tree.budget, item -> ITEM + (times == 0 ? 0 : times * size(item)));
        }
    };

    private static final WorkFunction PAIRS = new WorkFunction("pairs") {
        @Override
        Sequence apply(Sequence[] arguments, EventTree tree) throws XPathException {
            GroundedValue others = arguments[1].materialize();
            double all = size(others);
            tree.budget.spend(2L * Budget.OBJECT);
            return paying(arguments[0], tree.budget, item -> all + others.getLength() * (ITEM + size(item)));
        }
    };

    static final List<WorkFunction> FUNCTIONS = List.of(AROUND, PAIRS);

    private Meter() {}

    /** Pays so many steps for each evaluation, and so many times the size of each item. */
    static Expr around(Expr expr, long steps, int times) {
        return AROUND.call(List.of(expr, new Expr.Constant("" + steps, null), new Expr.Constant("" + times, null)));
    }

    /** Pays for comparing each item with all the others. */
    static Expr pairs(Expr items, Expr others) {
        return PAIRS.call(List.of(items, others));
    }

    static double size(GroundedValue items) {
        double size = 0;
        for (int i = 0; i < items.getLength(); i++) {
            size += size(items.itemAt(i));
        }
        return size;
    }

    /** The steps that the dearest simple use of it takes. A node pays when it is read. */
    private static double size(Item item) {
        double chars = 0;
        if (item instanceof StringValue text) {
            chars = (double) text.length();
        } else if (item instanceof BigIntegerValue integer) {
            return Texts.ofDigits(integer.asBigInteger().bitLength() / 3.0);
        } else if (item instanceof BigDecimalValue decimal) {
            BigDecimal value = decimal.getDecimalValue();
            return Texts.ofDigits(Math.max(value.unscaledValue().bitLength() / 3.0, Math.abs((double) value.scale())));
        } else if (item instanceof HexBinaryValue binary) {
            chars = 2.0 * binary.getLengthInOctets();
        } else if (item instanceof Base64BinaryValue binary) {
            chars = 2.0 * binary.getLengthInOctets();
        } else if (item instanceof QNameValue name) {
            chars = name.getLocalName().length();
        }
        return chars / Budget.CHARS_PER_STEP;
    }

    private static long number(Sequence constant) throws XPathException {
        return ((NumericValue) constant.head()).longValue();
    }

    private static Sequence paying(Sequence sequence, Budget budget, ToDoubleFunction<Item> price) {
        SequenceIterator items = sequence.iterate();
        return new LazySequence(() -> {
            Item item = items.next();
            if (item != null) {
                budget.spendProduct(price.applyAsDouble(item));
            }
            return item;
        });
    }
}
