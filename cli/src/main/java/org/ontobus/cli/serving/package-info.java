/** The commands that run a node and look after its files, and the options of a node. */
@NullMarked
package org.ontobus.cli.serving;

import org.jspecify.annotations.NullMarked;
