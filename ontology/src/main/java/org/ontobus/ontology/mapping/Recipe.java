package org.ontobus.ontology.mapping;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.reading.Draft;

/** How a mapping makes its events. Safe for any thread. */
interface Recipe {
    /** The events that the source gives; null if the mapping's conditions pass it over, or a failure has been reported. */
    @Nullable
    List<Draft> drafts(Source source);
}
