/** What a source schema says of its documents, in one model that XSD and Turtle both load into and that prints as Turtle. */
@NullMarked
package org.ontobus.ontology.sources;

import org.jspecify.annotations.NullMarked;
