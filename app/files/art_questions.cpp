#include "app/files/art_questions.h"

#include "widgets/common/question.h"

namespace fliptween {

namespace {

std::optional<bool> answerOf(QMessageBox::ButtonRole role)
{
    return role == QMessageBox::RejectRole ? std::nullopt : std::optional(role == QMessageBox::YesRole);
}

} // namespace

ArtQuestions artQuestions(QWidget *window)
{
    const Choice cancel{QMessageBox::tr("Cancel"), QMessageBox::RejectRole};
    const auto isParts = [=](const QString &files, const PartsOffer &offer) {
        const Choice parts{QMessageBox::tr("Parts"), QMessageBox::YesRole};
        const Choice frames{QMessageBox::tr("Frames"), QMessageBox::NoRole};
        const QString names = offer.names.mid(0, 3).join(", ") + (offer.names.size() > 3 ? ", …" : "");
        return answerOf(
            ask(window, QMessageBox::tr("Add %1 as parts or as frames?").arg(files),
                QMessageBox::tr(
                    "Parts makes %1 nodes to link and pose: %2\nFrames makes one sprite that shows whole pictures.")
                    .arg(QString::number(offer.names.size()), names),
                {offer.isLikelier ? parts : frames, offer.isLikelier ? frames : parts, cancel}));
    };
    const auto isSkin = [=](const QString &files, const QString &original) {
        return answerOf(
            ask(window, QMessageBox::tr("Make a skin of %1?").arg(files),
                QMessageBox::tr("It has the layout of “%1”. As a skin it plays all the same animations, and a "
                                "game can switch to it at any moment.")
                    .arg(original),
                {{QMessageBox::tr("Make a Skin"), QMessageBox::YesRole},
                 {QMessageBox::tr("Add as New Art"), QMessageBox::NoRole},
                 cancel}));
    };
    return {isParts, isSkin};
}

} // namespace fliptween
