package org.ontobus.ontology.saxon;

import java.util.List;
import java.util.regex.Pattern;
import net.sf.saxon.om.GNode;
import net.sf.saxon.om.Item;
import net.sf.saxon.om.NamespaceUri;
import net.sf.saxon.om.SequenceIterator;
import net.sf.saxon.om.TreeInfo;
import net.sf.saxon.pattern.nodetest.NodePredicate;
import net.sf.saxon.str.StringView;
import net.sf.saxon.str.UnicodeString;
import net.sf.saxon.tree.iter.EmptyIterator;
import net.sf.saxon.tree.wrapper.AbstractNodeWrapper;
import net.sf.saxon.type.Type;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.work.Budget;
import org.ontobus.ontology.work.Texts;
import org.ontobus.ontology.xpath.Located;

/** A field as a node of Saxon's. Nodes are made as an expression reaches them, so no tree is ever built, and each move and reading is paid for. */
final class FieldNode extends AbstractNodeWrapper {
    private static final int LONGEST_TIME = 256;
    private static final Pattern TIME = Pattern.compile("(?=-?P|.{0,30}:)[-+\\dPYMDTHSZ:.]{" + LONGEST_TIME + "}");

    final Located at;
    private final int kind;

    /** The document and its root share a place, and so do a value's element and its text. */
    FieldNode(TreeInfo tree, Located at, int kind) {
        this.treeInfo = tree;
        this.at = at;
        this.kind = kind;
    }

    static FieldNode of(TreeInfo tree, Located at) {
        return new FieldNode(
                tree,
                at,
                switch (at.field().role()) {
                    case ATTRIBUTE -> Type.ATTRIBUTE;
                    case TEXT -> Type.TEXT;
                    default -> Type.ELEMENT;
                });
    }

    @Override
    public int getNodeKind() {
        return kind;
    }

    @Override
    public String getLocalPart() {
        return kind == Type.ELEMENT || kind == Type.ATTRIBUTE
                ? at.field().property().name()
                : "";
    }

    @Override
    public NamespaceUri getNamespaceUri() {
        return NamespaceUri.NULL;
    }

    @Override
    public String getPrefix() {
        return "";
    }

    @Override
    public UnicodeString getUnicodeStringValue() {
        String text = Texts.stringValue(at.field(), budget());
        // A comparison may cast it unasked, and Saxon reads seconds as an exact number, however many digits they have.
        if (text.length() > LONGEST_TIME && TIME.matcher(text).lookingAt()) {
            Texts.payForDigits(text, budget());
        }
        return StringView.of(text);
    }

    @Override
    public Object getUnderlyingNode() {
        return at;
    }

    @Override
    public @Nullable GNode getParent() {
        if (kind == Type.DOCUMENT) {
            return null;
        }
        budget().spend(Budget.OBJECT);
        Located parent = at.parent();
        if (isTextOfValue()) {
            return of(treeInfo, at);
        }
        return parent == null ? treeInfo.getRootNode() : of(treeInfo, parent);
    }

    @Override
    public int compareOrder(GNode other) {
        FieldNode that = (FieldNode) other;
        budget().spend(2L + at.depth() + that.at.depth());
        int order = at.compareOrder(that.at);
        return order != 0 ? order : Integer.compare(level(), that.level());
    }

    @Override
    public void generateId(StringBuilder id) {
        id.append('k').append(kind);
        for (Located step = at; step != null; step = step.parent()) {
            id.append('n').append(step.index());
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FieldNode that && kind == that.kind && at.equals(that.at);
    }

    @Override
    public int hashCode() {
        return at.hashCode();
    }

    @Override
    protected SequenceIterator iterateAttributes(@Nullable NodePredicate test) {
        return new Children(at, 0, 1, true, test);
    }

    @Override
    protected SequenceIterator iterateChildren(@Nullable NodePredicate test) {
        budget().spend(Budget.OBJECT);
        if (kind == Type.ELEMENT && at.field().isNode()) {
            return new Children(at, 0, 1, false, test);
        }
        FieldNode only = kind == Type.DOCUMENT
                ? of(treeInfo, at)
                : kind == Type.ELEMENT && !at.field().trimmed().isEmpty()
                        ? new FieldNode(treeInfo, at, Type.TEXT)
                        : null;
        return only != null && (test == null || test.test(only)) ? only.iterate() : EmptyIterator.getInstance();
    }

    @Override
    protected SequenceIterator iterateSiblings(@Nullable NodePredicate test, boolean forwards) {
        Located parent = at.parent();
        int step = forwards ? 1 : -1;
        return parent == null || kind == Type.ATTRIBUTE || isTextOfValue()
                ? EmptyIterator.getInstance()
                : new Children(parent, at.index() + step, step, false, test);
    }

    private Budget budget() {
        return ((EventTree.Nodes) treeInfo).budget;
    }

    private boolean isTextOfValue() {
        return kind == Type.TEXT && at.field().role() != Field.Role.TEXT;
    }

    private int level() {
        return kind == Type.DOCUMENT ? 0 : isTextOfValue() ? 2 : 1;
    }

    /** The attributes or the content of a node, from one position on. */
    private final class Children implements SequenceIterator {
        private final Located parent;
        private final int step;
        private final boolean attributes;
        private final @Nullable NodePredicate test;
        private int position;

        Children(Located parent, int from, int step, boolean attributes, @Nullable NodePredicate test) {
            this.parent = parent;
            this.position = from;
            this.step = step;
            this.attributes = attributes;
            this.test = test;
        }

        @Override
        public @Nullable Item next() {
            List<Field> fields = parent.field().children();
            while (position >= 0 && position < fields.size()) {
                int index = position;
                position += step;
                FieldNode node = isWanted(fields.get(index)) ? of(treeInfo, parent.child(index)) : null;
                boolean found = node != null && (test == null || test.test(node));
                budget().spend(found ? Budget.OBJECT : node == null ? 1 : 3);
                if (found) {
                    return node;
                }
            }
            return null;
        }

        private boolean isWanted(Field field) {
            return attributes
                    ? field.role() == Field.Role.ATTRIBUTE
                    : field.isElement()
                            || (field.role() == Field.Role.TEXT
                                    && !field.trimmed().isEmpty());
        }
    }
}
