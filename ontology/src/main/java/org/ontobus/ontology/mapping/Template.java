package org.ontobus.ontology.mapping;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.reading.Draft;
import org.ontobus.ontology.syntax.Stated;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.xpath.Located;

/**
 * A mapping that computes each property by XPath.
 *
 * @param target the type of its events
 * @param block what they hold
 * @param groupBy what the items that are translations of each other have in common
 * @param statement where it is declared
 */
record Template(EventType target, Block block, @Nullable Expression groupBy, Stated statement) implements Recipe {
    @Override
    public @Nullable List<Draft> drafts(Source source) {
        List<Located> items = block.items(source.root, source);
        Filling filling = new Filling(source);
        Translations translations = new Translations(block.shape());
        for (Located item : items) {
            if (block.admits(item, source)) {
                int before = filling.taken;
                String language = filling.language(block, item, "");
                String iri = filling.iri(block, item);
                List<Field> fields = filling.fields(block, item, language);
                if (filling.taken == before && !block.isConstant()) {
                    source.fail(statement, "yields nothing: none of its expressions finds a value", item);
                } else {
                    translations.add(
                            items.size() > 1 ? group(item, source) : null,
                            language,
                            new Translations.Version(item, iri, fields));
                }
            }
        }
        List<Draft> drafts = new ArrayList<>();
        for (Translations.Version merged : translations.merged()) {
            Field root = filling.node(target.element(), "", merged.fields(), block.shape(), merged.item());
            drafts.add(new Draft(
                    merged.iri().isEmpty() ? null : merged.iri(), target.lineage(), target.iri(), root, root.line()));
        }
        return drafts.isEmpty() && !items.isEmpty() ? null : drafts;
    }

    private @Nullable List<String> group(Located item, Source source) {
        return groupBy == null
                ? null
                : groupBy.select(item, source).stream()
                        .map(part -> Expression.textOf(part.field()))
                        .toList();
    }
}
