/** What the node tells of itself in standard forms: its ontology, SPARQL on that, OpenAPI and AsyncAPI. */
@NullMarked
package org.ontobus.broker.http.describing;

import org.jspecify.annotations.NullMarked;
