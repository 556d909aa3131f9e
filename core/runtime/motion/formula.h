#pragma once

#include <fliptween/geometry.h>

#include <array>
#include <string_view>
#include <vector>

namespace fliptween {

/// A formula of `t`, compiled to a list of stack operations. Immutable.
class Expression {
public:
    /// `stage` gives `width` and `height`. Throws Error with the cause and its column.
    Expression(std::string_view text, Vec2 stage);

    /// A result that is not a finite number is 0.
    double at(double time) const;
    /// False where it divides by zero, overflows, or takes the root of a negative number.
    bool isFiniteAt(double time) const;

private:
    friend class ExpressionParser;
    using Arguments = const double *;

    /// Replaces the top `arity` values by `function` of them. Without a function, it pushes
    /// `constant` + `timeFactor` × t.
    struct Operation {
        double (*function)(Arguments) = nullptr;
        std::size_t arity = 0;
        double constant = 0;
        double timeFactor = 0;
    };

    static constexpr std::size_t stackSize = 64;

    double evaluate(double time) const;
    std::vector<Operation> m_operations;
};

} // namespace fliptween
