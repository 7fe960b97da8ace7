#pragma once

#include "core/base/fields.h"
#include "core/ui/property.h"

namespace quadshot::ui {

// These functions read and write a property's value as states write it. Nodes and assets are left to the caller, as
// their names depend on the file.

/// The z of a point or a scale that leaves it out is NaN, which stands for the value that the node has.
PropertyValue readValue(const Property& property, const Value& value);
/// Numbers are rounded to what can be seen.
Json toJson(const Property& property, const PropertyValue& value);

/// Tells whether this is a list of values, where one value may be a list of numbers itself.
bool isListOfValues(const Property& property, const Json& json);

/// Reads a text such as "SRC_ALPHA,ONE".
Blend readBlendText(const Value& value);

}  // namespace quadshot::ui
