/** What a source schema says of its documents, in one model that XSD and Turtle both load into and that prints as Turtle. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.ontology.sources;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
