package dev.mullion;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Asks the compiler for the class {@link functions}, as a subclass of the one that carries this. */
@Retention(RetentionPolicy.SOURCE)
@interface ApiOfFunctionTable {}
