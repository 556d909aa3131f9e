#pragma once

#include "runtime/motion/basics.h"

#include <fliptween/scene.h>

#include <array>
#include <string_view>
#include <vector>

namespace fliptween {

/// A formula of `t` or of a machine's inputs, compiled to a list of stack operations. Immutable.
class Expression {
public:
    /// `stage` gives `width` and `height`. Throws Error with the cause and its column.
    Expression(std::string_view text, Vec2 stage);
    /// A machine's formula, which reads these inputs in place of `t`, and has comparisons and logic too.
    Expression(std::string_view text, Vec2 stage, std::span<const InputInfo> inputs);

    /// For both, a result that is not a finite number is 0. `inputs` has a value for each that it was given.
    double at(double time) const;
    double of(std::span<const double> inputs) const;
    /// False where it divides by zero, overflows, or takes the root of a negative number.
    bool isFiniteAt(double time) const;

private:
    friend class ExpressionParser;
    using Arguments = const double *;

    /// Replaces the top `arity` values by `function` of them. Without a function, it pushes
    /// the variable with that index, or for `noIndex`, `constant`.
    struct Operation {
        double (*function)(Arguments) = nullptr;
        std::size_t arity = 0;
        double constant = 0;
        std::size_t variable = noIndex;
    };

    static constexpr std::size_t stackSize = 64;

    double evaluate(const double *variables) const;
    std::vector<Operation> m_operations;
};

/// Those that a formula can call, such as `abs`.
std::vector<std::string_view> functionNames();

} // namespace fliptween
