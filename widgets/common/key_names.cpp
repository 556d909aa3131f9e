#include "widgets/common/key_names.h"

#include <QRegularExpression>

namespace fliptween {

QString withKeyNames(QString text, Keyboard keyboard)
{
    static const QRegularExpression control(R"(\bCtrl\b)");
    static const QRegularExpression alt(R"(\bAlt\b)");
    return keyboard == Keyboard::Mac ? text.replace(control, "Cmd").replace(alt, "Option") : text;
}

} // namespace fliptween
