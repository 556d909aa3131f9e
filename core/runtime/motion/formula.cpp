#include "runtime/motion/formula.h"

#include "runtime/motion/basics.h"
#include "runtime/motion/scanner.h"

#include <fliptween/error.h>

#include <algorithm>

namespace fliptween {
namespace {

struct Function {
    std::string_view name;
    std::size_t arity;
    double (*apply)(const double *);
};

double flooredRemainder(double a, double b)
{
    return a - b * std::floor(a / b);
}

double signOf(double a)
{
    return a == 0 ? 0 : std::copysign(1.0, a);
}

double smoothStep(const double *a)
{
    const double u = std::fmin(std::fmax((a[2] - a[0]) / (a[1] - a[0]), 0.0), 1.0);
    return u * u * (3 - 2 * u);
}

constexpr auto functions = std::to_array<Function>({
    {"+", 2, [](const double *a) { return a[0] + a[1]; }},
    {"-", 2, [](const double *a) { return a[0] - a[1]; }},
    {"*", 2, [](const double *a) { return a[0] * a[1]; }},
    {"/", 2, [](const double *a) { return a[0] / a[1]; }},
    {"%", 2, [](const double *a) { return flooredRemainder(a[0], a[1]); }},
    {"unary -", 1, [](const double *a) { return -a[0]; }},
    {"abs", 1, [](const double *a) { return std::abs(a[0]); }},
    {"acos", 1, [](const double *a) { return std::acos(a[0]); }},
    {"asin", 1, [](const double *a) { return std::asin(a[0]); }},
    {"atan", 1, [](const double *a) { return std::atan(a[0]); }},
    {"atan2", 2, [](const double *a) { return std::atan2(a[0], a[1]); }},
    {"ceil", 1, [](const double *a) { return std::ceil(a[0]); }},
    {"clamp", 3, [](const double *a) { return std::fmin(std::fmax(a[0], a[1]), a[2]); }},
    {"cos", 1, [](const double *a) { return std::cos(a[0]); }},
    {"cosh", 1, [](const double *a) { return std::cosh(a[0]); }},
    {"exp", 1, [](const double *a) { return std::exp(a[0]); }},
    {"floor", 1, [](const double *a) { return std::floor(a[0]); }},
    {"fract", 1, [](const double *a) { return a[0] - std::floor(a[0]); }},
    {"hypot", 2, [](const double *a) { return std::hypot(a[0], a[1]); }},
    {"lerp", 3, [](const double *a) { return a[0] + (a[1] - a[0]) * a[2]; }},
    {"ln", 1, [](const double *a) { return std::log(a[0]); }},
    {"log", 1, [](const double *a) { return std::log(a[0]); }},
    {"log10", 1, [](const double *a) { return std::log10(a[0]); }},
    {"log2", 1, [](const double *a) { return std::log2(a[0]); }},
    {"max", 2, [](const double *a) { return std::fmax(a[0], a[1]); }},
    {"min", 2, [](const double *a) { return std::fmin(a[0], a[1]); }},
    {"mod", 2, [](const double *a) { return flooredRemainder(a[0], a[1]); }},
    {"pingpong", 2, [](const double *a) { return a[1] - std::abs(flooredRemainder(a[0], 2 * a[1]) - a[1]); }},
    {"pow", 2, [](const double *a) { return std::pow(a[0], a[1]); }},
    {"round", 1, [](const double *a) { return std::round(a[0]); }},
    {"sign", 1, [](const double *a) { return signOf(a[0]); }},
    {"sin", 1, [](const double *a) { return std::sin(a[0]); }},
    {"sinh", 1, [](const double *a) { return std::sinh(a[0]); }},
    {"smoothstep", 3, smoothStep},
    {"sqrt", 1, [](const double *a) { return std::sqrt(a[0]); }},
    {"step", 2, [](const double *a) { return a[1] < a[0] ? 0.0 : 1.0; }},
    {"tan", 1, [](const double *a) { return std::tan(a[0]); }},
    {"tanh", 1, [](const double *a) { return std::tanh(a[0]); }},
});

} // namespace

/// Recursive descent, one method for each level of precedence.
class ExpressionParser {
public:
    ExpressionParser(std::string_view text, Vec2 stage) : m_in(text), m_stage(stage) {}

    std::vector<Expression::Operation> parse()
    {
        sum();
        if (!m_in.atEnd())
            m_in.fail(m_in.peek() == ',' ? "unexpected comma (decimals take a point)" : "expected an operator");
        return std::move(m_operations);
    }

private:
    void chain(std::string_view operators, void (ExpressionParser::*operand)())
    {
        (this->*operand)();
        for (auto i = operators.find(m_in.peek()); i != std::string_view::npos; i = operators.find(m_in.peek())) {
            m_in.take(operators[i]);
            (this->*operand)();
            apply(function(operators.substr(i, 1)));
        }
    }

    void sum() { chain("+-", &ExpressionParser::product); }
    void product() { chain("*/%", &ExpressionParser::signedPower); }

    void signedPower()
    {
        if (++m_nesting > Expression::stackSize)
            m_in.fail("it is nested too deeply");
        if (m_in.take('-')) {
            signedPower();
            apply(function("unary -"));
        } else if (m_in.take('+')) {
            signedPower();
        } else {
            primary();
            if (m_in.take('^')) {
                signedPower();
                apply(function("pow"));
            }
        }
        --m_nesting;
    }

    void primary()
    {
        if (m_in.take('(')) {
            sum();
            m_in.expect(')');
        } else if (const auto number = m_in.number()) {
            push(*number);
        } else {
            named(m_in.word("_"));
        }
    }

    void named(std::string_view name)
    {
        if (name.empty())
            m_in.fail("expected a value");
        else if (name == "t")
            push(0, 1);
        else if (name == "pi")
            push(pi);
        else if (name == "width" || name == "height")
            push(name == "width" ? m_stage.x : m_stage.y);
        else
            call(function(name));
    }

    void call(const Function &callee)
    {
        m_in.expect('(');
        std::size_t count = 1;
        for (sum(); m_in.take(','); sum())
            ++count;
        m_in.expect(')');
        if (count != callee.arity) {
            throw Error(std::string(callee.name) + " takes " + std::to_string(callee.arity)
                        + (callee.arity == 1 ? " value, not " : " values, not ") + std::to_string(count));
        }
        apply(callee);
    }

    static const Function &function(std::string_view name)
    {
        for (const Function &candidate : functions) {
            if (candidate.name == name)
                return candidate;
        }
        throw Error("unknown name " + inQuotes(name));
    }

    void push(double constant, double timeFactor = 0)
    {
        if (++m_height > Expression::stackSize)
            m_in.fail("it is nested too deeply");
        m_operations.push_back({nullptr, 0, constant, timeFactor});
    }

    void apply(const Function &callee)
    {
        m_height -= callee.arity - 1;
        m_operations.push_back({callee.apply, callee.arity});
    }

    Scanner m_in;
    Vec2 m_stage;
    std::vector<Expression::Operation> m_operations;
    std::size_t m_nesting = 0;
    std::size_t m_height = 0;
};

Expression::Expression(std::string_view text, Vec2 stage)
try : m_operations(ExpressionParser(text, stage).parse()) {
} catch (const Error &error) {
    throw Error(std::string("not a formula: ") + error.what());
}

double Expression::at(double time) const
{
    return finiteOrZero(evaluate(time));
}

bool Expression::isFiniteAt(double time) const
{
    return std::isfinite(evaluate(time));
}

double Expression::evaluate(double time) const
{
    std::array<double, stackSize> stack{};
    std::size_t height = 0;
    for (const Operation &operation : m_operations) {
        height -= operation.arity;
        stack[height] =
            operation.function ? operation.function(&stack[height]) : operation.constant + operation.timeFactor * time;
        ++height;
    }
    return stack[0];
}

} // namespace fliptween
