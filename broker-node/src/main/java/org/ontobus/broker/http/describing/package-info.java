/** What the node tells of itself in standard forms: its ontology, SPARQL on that, OpenAPI and AsyncAPI. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.broker.http.describing;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
