/** The event: a compact, immutable tree that is also an RDF graph. */
@NullMarked
package org.ontobus.ontology.events;

import org.jspecify.annotations.NullMarked;
